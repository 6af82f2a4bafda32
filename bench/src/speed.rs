//! How fast ordinary pages are read.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;
use lol_html::{HtmlRewriter, Settings, element};
use serde_json::json;
use urlmeta_core::internals;
use urlmeta_testkit::{Reply, Site};

use crate::accuracy::{self, Found};
use crate::pages::{self, Page};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, median, millis, rounded, timed};
use crate::{articles, peers, process};

const PASSES: usize = 15;
const LOOPBACK_TIME: Duration = Duration::from_secs(5);
const BATCH: usize = 20;
const MIN_PASS_PAGES: usize = 500;

/// The quickest whole pass counts, as it does for the peers.
fn ms_per_page(pages: &[Page]) -> f64 {
    let pass = || {
        for page in pages {
            black_box(internals::read(&page.body, &page.url, false));
        }
    };
    timed(PASSES, pass) / pages.len() as f64
}

pub fn beside_a_scan(pages: &[Page], table: &mut Table) {
    let scan = |page: &Page| {
        let read_meta = element!("meta", |meta| {
            black_box(meta.get_attribute("content"));
            Ok(())
        });
        let mut scanner = HtmlRewriter::new(Settings::new().append_element_content_handler(read_meta), |_: &[u8]| {});
        // It gives up on some ambiguous markup, which only flatters it.
        let _ = scanner.write(&page.body).and_then(|()| scanner.end());
    };
    let read = |page: &Page| drop(black_box(internals::read(&page.body, &page.url, false)));
    let read_in_full = |page: &Page| drop(black_box(internals::read(&page.body, &page.url, true)));
    let [own, in_full, bare] = ms_per_page_in_turns(pages, [&read, &read_in_full, &scan]);
    table.fact("The library: decode, extract and audit", format!("{} ms a page", rounded(own)));
    table.fact("The same with platforms, details, fix and links", format!("{} ms a page", rounded(in_full)));
    table.fact("A bare lol_html scan", format!("{} ms a page", rounded(bare)));
    table.goal("The library's time against that scan", own / bare, "×", AtMost(2.4));
}

/// The readers take turns at passes over all the pages, and each page's quickest time counts. So other work on the
/// machine favours none of them.
fn ms_per_page_in_turns<const N: usize>(pages: &[Page], readers: [&dyn Fn(&Page); N]) -> [f64; N] {
    let mut quickest = readers.map(|_| vec![f64::MAX; pages.len()]);
    for _ in 0..PASSES {
        for (read, times) in readers.iter().zip(&mut quickest) {
            for (page, time) in pages.iter().zip(times) {
                *time = time.min(timed(1, || read(page)));
            }
        }
    }
    quickest.map(|times| times.iter().sum::<f64>() / pages.len() as f64)
}

pub async fn beside_the_peers(pages: &[Page], table: &mut Table) -> Result<()> {
    let site = Site::start().await;
    let served = serve_all(&site, pages);
    let own_ms = ms_per_page(pages);
    let own_rate = pages_per_cpu_second(&served).await?;
    let found = accuracy::read(pages);
    let row = |name: &str, ms: f64, rate: f64, found: &[Found], errors: usize| {
        let mut parts =
            vec![format!("{} ms a page", rounded(ms)), format!("{} pages a CPU-second over loopback", rounded(rate))];
        parts.extend(accuracy::score(pages, found));
        if errors > 0 {
            parts.push(format!("threw on {errors}"));
        }
        table.fact(name, parts.join("; "));
    };
    row("urlmeta", own_ms, own_rate, &found, 0);
    let mut all = Vec::new();
    for name in peers::NAMES {
        let peer = peers::measure(name, pages, &served).await?;
        row(name, peer.ms_per_page, peer.pages_per_cpu_second, &peer.found, peer.errors);
        all.push(peer);
    }
    let least_ms = all.iter().map(|peer| peer.ms_per_page).fold(f64::MAX, f64::min);
    let best_rate = all.iter().map(|peer| peer.pages_per_cpu_second).fold(0.0, f64::max);
    table.goal("The library's speed against the fastest peer", least_ms / own_ms, "×", AtLeast(3.0));
    table.goal("Pages a CPU-second against the fastest peer", own_rate / best_rate, "×", AtLeast(3.0));
    on_dense_pages(table).await
}

/// urlmeta's worst case among ordinary pages: it reads every tag, while unfurl.js stops at the end of the head.
async fn on_dense_pages(table: &Table) -> Result<()> {
    let pages = pages::generated(articles::dense_article);
    let site = Site::start().await;
    let served = serve_all(&site, &pages);
    let own_ms = ms_per_page(&pages);
    let own_rate = pages_per_cpu_second(&served).await?;
    let peer = peers::measure("unfurl.js", &pages, &served).await?;
    let speed = rounded(peer.ms_per_page / own_ms);
    let rate = rounded(own_rate / peer.pages_per_cpu_second);
    table.fact(
        "On generated pages of dense tags, against unfurl.js",
        format!("{speed}× the speed; {rate}× over loopback"),
    );
    Ok(())
}

/// Returns each page's address.
fn serve_all(site: &Site, pages: &[Page]) -> Vec<String> {
    let mut urls = Vec::new();
    for (number, page) in pages.iter().enumerate() {
        let path = format!("/{number}");
        site.route(&path, Reply::of("text/html", page.body.clone()));
        urls.push(site.url(&path));
    }
    urls
}

async fn pages_per_cpu_second(urls: &[String]) -> Result<f64> {
    let server = process::serve(1, &[("FETCH_HOST_CONCURRENCY", "20")]).await;
    let pass = async || {
        for batch in urls.chunks(BATCH) {
            process::inspect(&server, &json!({"urls": batch, "probeImage": false, "allowPartial": true})).await?;
        }
        anyhow::Ok(urls.len())
    };
    // The best pass counts, as it does for the peers. Each is long enough for the clock's hundredths of a second.
    let start = Instant::now();
    let mut best = 0.0_f64;
    while start.elapsed() < LOOPBACK_TIME {
        let cpu_before = process::cpu_seconds(server.process_id())?;
        let mut count = 0;
        while count < MIN_PASS_PAGES {
            count += pass().await?;
        }
        best = best.max(count as f64 / (process::cpu_seconds(server.process_id())? - cpu_before));
    }
    Ok(best)
}

pub async fn batch(table: &mut Table) -> Result<()> {
    let server = process::serve(process::cores(), &[]).await;
    let sites = join_all((1..=BATCH as u8).map(|host| Site::at(host, 0))).await;
    let reply = Reply::html(articles::article(1, 150_000)).after(Duration::from_millis(300));
    let urls: Vec<String> = sites.iter().map(|site| site.route("/", reply.clone()).url("/")).collect();
    let time = async |urls: &[String]| {
        let mut times = Vec::new();
        for _ in 0..7 {
            let start = Instant::now();
            process::inspect(&server, &json!({"urls": urls, "probeImage": false})).await?;
            times.push(millis(start.elapsed()));
        }
        anyhow::Ok(median(times))
    };
    table.goal("20 hosts of 300 ms each, against one", time(&urls).await? / time(&urls[..1]).await?, "×", AtMost(1.2));
    Ok(())
}

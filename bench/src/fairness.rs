//! What one caller's new links take beside another caller who floods a slow host.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use tokio::task::JoinSet;
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Answer, Reply, Site, send};

use crate::process;
use crate::table::Target::AtMost;
use crate::table::{Table, median, millis, rounded};

/// The quota of a key that `urlmeta key` makes.
const FLOOD_LINKS: usize = 600;
const SLOW_PAGE: Duration = Duration::from_secs(3);
const HEALTHY_PAGE: Duration = Duration::from_millis(100);
const LINKS_AT_ONCE: usize = 12;
const ROUNDS: usize = 9;

/// The other caller's rounds of links.
struct Rounds {
    median_ms: f64,
    without_a_card: usize,
}

pub async fn measure(table: &mut Table) -> Result<()> {
    let server = process::serve(process::cores(), &[("TRUST_PROXY_HOPS", "1")]).await;
    let (slow, healthy) = (site(SLOW_PAGE).await, site(HEALTHY_PAGE).await);
    let alone = rounds(server.address, &healthy.url("/?alone")).await?;
    ensure!(alone.without_a_card == 0, "a link failed on the idle server");

    let mut flood = JoinSet::new();
    for number in 0..FLOOD_LINKS {
        flood.spawn(unfurl(server.address, "192.0.2.1", slow.url(&format!("/?{number}"))));
    }
    // Once the slow host has answered its first pages, all of the flood has arrived.
    slow.until_seen(6).await;
    let beside = rounds(server.address, &healthy.url("/?beside")).await?;
    ensure!(slow.seen().len() < FLOOD_LINKS / 2, "the flood was not held up by its host");

    let measure = format!("New links beside a flood of a slow host, against {} ms alone", rounded(alone.median_ms));
    table.goal(&measure, beside.median_ms / alone.median_ms, "×", AtMost(1.5));
    table.goal("Those of them that got a 503, or no whole card", beside.without_a_card as f64, "", AtMost(0.0));
    Ok(())
}

async fn site(delay: Duration) -> Site {
    let site = Site::start().await;
    site.route("/", Reply::html("<title>Tides</title><meta property=og:image content=/card.png>").after(delay));
    site.route("/card.png", Reply::of("image/png", png(1200, 630, 2000)));
    site
}

async fn rounds(server: SocketAddr, link_start: &str) -> Result<Rounds> {
    let mut times = Vec::new();
    let mut without_a_card = 0;
    for round in 0..ROUNDS {
        let start = Instant::now();
        let links = (0..LINKS_AT_ONCE).map(|number| format!("{link_start}-{round}-{number}"));
        for answer in join_all(links.map(|link| unfurl(server, "192.0.2.2", link))).await {
            without_a_card += usize::from(answer?.json["image"]["width"] != 1200);
        }
        times.push(millis(start.elapsed()));
    }
    Ok(Rounds { median_ms: median(times), without_a_card })
}

/// `client` is only named in a header.
async fn unfurl(server: SocketAddr, client: &str, link: String) -> std::io::Result<Answer> {
    send(server, &format!("GET /unfurl?url={link}"), &[("x-forwarded-for", client)], "").await
}

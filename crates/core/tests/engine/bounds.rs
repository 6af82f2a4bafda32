//! The memory budget, the clocks and cancellation, shown by results and not by timings.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::join_all;
use rstest::rstest;
use urlmeta_core::{Inspector, Target};
use urlmeta_model::{Card, ErrorReason, Options, PlatformRule, UrlResult};
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site};

use crate::{meta, open_config, outcome, rules, run, served};

const MB: usize = 1 << 20;
const NEVER: Duration = Duration::from_secs(3600);

fn inspector(memory_bytes: usize, host_concurrency: usize) -> Inspector {
    let mut config = open_config();
    config.memory_bytes = memory_bytes;
    config.host_concurrency = host_concurrency;
    config.fetch_timeout = NEVER;
    Inspector::new(config).unwrap()
}

fn large_page() -> Reply {
    Reply::html(format!("<title>Large</title><!--{}-->", " ".repeat(3 * MB / 2)))
}

/// Inspects `url` until the handle is aborted.
fn in_background(inspector: &Inspector, url: String) -> tokio::task::JoinHandle<()> {
    let inspector = inspector.clone();
    tokio::spawn(async move { drop(inspector.inspect_url(&url, Options::default()).await) })
}

async fn until(condition: impl Fn() -> bool) {
    let polling = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), polling).await.expect("the condition never came true");
}

#[tokio::test]
async fn pages_of_many_times_the_budget_all_get_their_turn() {
    let (site, inspector) = (Site::serving(large_page()).await, inspector(8 * MB, 40));
    let url = site.url("/");
    let results = join_all((0..40).map(|_| inspector.inspect_url(&url, Options::default()))).await;
    assert!(results.iter().all(|result| result.as_ref().is_ok_and(|page| page.metadata.title == "Large")));
    assert_eq!(inspector.memory_in_use(), 0);
}

#[tokio::test]
async fn waiting_for_room_ends_at_the_deadline_and_cancelling_gives_the_room_back() {
    let (site, inspector) = (Site::serving(large_page()).await, inspector(MB, 5));
    site.route("/stalled", Reply::html(vec![b' '; MB / 2]).stalled());
    let holder = in_background(&inspector, site.url("/stalled"));
    until(|| inspector.memory_in_use() == 3 * MB / 8).await;

    let deadline = Instant::now() + Duration::from_secs(3);
    let waited = inspector.inspect([Target::Url(site.url("/"))], Options::default(), Some(deadline)).next().await;
    assert_eq!(outcome(waited.unwrap()).unwrap_err().reason, Some(ErrorReason::Busy));

    holder.abort();
    assert_eq!(inspector.inspect_url(&site.url("/"), Options::default()).await.unwrap().metadata.title, "Large");
    assert_eq!(inspector.memory_in_use(), 0);
}

#[tokio::test]
async fn stalled_senders_hold_only_what_they_sent() {
    let (site, inspector) = (Site::serving(large_page()).await, inspector(16 * MB, 50));
    let mut bomb = compress("br", &vec![b' '; MB][..]);
    bomb.pop();
    site.route("/stalled", Reply::html(bomb).header("content-encoding", "br").stalled());
    let _holders: Vec<_> = (0..40).map(|_| in_background(&inspector, site.url("/stalled"))).collect();
    site.until_seen(40).await;
    assert_eq!(inspector.inspect_url(&site.url("/"), Options::default()).await.unwrap().metadata.title, "Large");
    until(|| inspector.memory_in_use() <= 40 * 64 * 1024).await;
}

#[tokio::test]
async fn a_hosts_limit_holds_across_calls_and_waiting_for_it_costs_no_time() {
    let (site, mut config) = (Site::serving(Reply::html("").after(Duration::from_millis(400))).await, open_config());
    config.host_concurrency = 2;
    // Ten waves take twice as long as one URL may.
    config.fetch_timeout = Duration::from_secs(2);
    let (inspector, url) = (Inspector::new(config).unwrap(), site.url("/"));
    let results = join_all((0..20).map(|_| inspector.inspect_url(&url, Options::default()))).await;
    assert!(results.iter().all(Result::is_ok));
    assert_eq!(site.most_at_once(), 2);
}

#[rstest]
#[case::head_ended("<head><title>Tides</title></head><p>Some", Ok(vec!["page-truncated"]))]
#[case::head_unfinished("<head><title>Tides</title><style>", Err(Some(ErrorReason::SiteTooSlow)))]
#[tokio::test]
async fn a_stalled_page_gives_its_head_if_that_came(
    #[case] html: &str,
    #[case] expected: Result<Vec<&str>, Option<ErrorReason>>,
    #[values("identity", "gzip", "br")] encoding: &str,
) {
    let mut body = html.as_bytes().to_vec();
    if encoding != "identity" {
        let tail: String = (0..400).map(|number| format!("{} ", number * 7919 % 1000)).collect();
        body = compress(encoding, (html.to_owned() + &tail).as_bytes());
        body.truncate(body.len() - 100);
    }
    let site = Site::serving(Reply::html(body).header("content-encoding", encoding).stalled()).await;
    let (mut config, mut options) = (open_config(), Options::default());
    config.fetch_timeout = Duration::from_secs(2);
    options.allow_partial = true;
    let result = run(config, options, site.url("/")).await;
    assert_eq!(result.map(|page| rules(&page)).map_err(|error| error.reason), expected);
}

#[rstest]
#[tokio::test]
async fn a_challenge_on_an_open_stream_is_seen(#[values("gzip", "br", "zstd")] encoding: &str) {
    let body = compress(encoding, &b"<title>Just a moment...</title>"[..]);
    let error = served(Reply::status(403).header("content-encoding", encoding).body(body).stalled()).await.unwrap_err();
    assert_eq!(error.reason, Some(ErrorReason::BotProtection));
}

#[tokio::test]
async fn a_body_in_endless_tiny_pieces_is_given_up_on() {
    let answer = format!("HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n{}", "1\r\nx\r\n".repeat(20_000));
    assert!(served(Reply::raw(answer)).await.unwrap_err().message.contains("tiny pieces"));
}

#[tokio::test]
async fn a_hanging_robots_txt_is_blamed_and_the_page_is_not() {
    let (site, mut config, mut options) = (Site::start().await, open_config(), Options::default());
    site.route("/", Reply::html(meta("og:title", "Tides") + &meta("og:image", &site.url("/a.png"))));
    site.route("/a.png", Reply::of("image/png", png(1200, 630, 0))).route("/robots.txt", Reply::never());
    config.fetch_timeout = Duration::from_secs(4);
    options.as_crawlers = true;
    let verdict = run(config, options, site.url("/")).await.unwrap().platforms.unwrap().remove("facebook").unwrap();
    let unchecked = verdict.findings.iter().find(|finding| finding.rule == PlatformRule::CrawlerUnchecked).unwrap();
    assert!(unchecked.message.contains("robots.txt did not answer"), "{}", unchecked.message);
    assert_eq!((verdict.card, verdict.crawl.unwrap().status), (Card::Large, Some(200)));
}

#[tokio::test]
async fn crawler_checks_of_one_slow_host_do_not_use_up_each_others_time() {
    let (site, mut config, mut options) = (Site::start().await, open_config(), Options::default());
    site.route("/", Reply::html(meta("og:title", "Tides")).after(Duration::from_millis(500)));
    // Sixty requests in waves of five take twice as long as one may.
    config.fetch_timeout = Duration::from_secs(3);
    options.as_crawlers = true;
    let targets = [(); 5].map(|()| Target::Url(site.url("/")));
    let results: Vec<UrlResult> = Inspector::new(config).unwrap().inspect(targets, options, None).collect().await;
    for result in results {
        let verdicts = outcome(result).unwrap().platforms.unwrap();
        assert!(verdicts.values().all(|verdict| verdict.crawl.as_ref().unwrap().status == Some(200)));
    }
}

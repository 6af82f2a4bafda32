//! Order, concurrency and deadlines across many URLs.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use urlmeta_core::{Config, Inspector, Target};
use urlmeta_model::{ErrorCode, Options, Page, UrlError};
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};

use crate::{meta, open_config, outcome, rules};

async fn batch(config: Config, targets: Vec<Target>, time: Option<Duration>) -> Vec<Result<Page, UrlError>> {
    let inspector = Inspector::new(config).unwrap();
    inspector.inspect(targets, Options::default(), time.map(|time| Instant::now() + time)).map(outcome).collect().await
}

fn urls(site: &Site, paths: &[&str]) -> Vec<Target> {
    paths.iter().map(|path| Target::Url(site.url(path))).collect()
}

#[tokio::test]
async fn results_keep_their_order_and_a_panic_costs_one() {
    let site = Site::start().await;
    site.route("/slow", Reply::html("<title>Slow</title>").after(Duration::from_millis(200)))
        .route("/fast", Reply::html("<title>Fast</title>"));
    let mut targets = urls(&site, &["/slow", "/gone", "/fast", "/fast"]);
    targets.insert(
        1,
        Target::Html {
            name: "x".into(),
            url: site.url("/").parse().unwrap(),
            body: Box::pin(async { panic!("on purpose") }),
        },
    );
    let results = batch(open_config(), targets, None).await;
    let seen: Vec<String> = results
        .into_iter()
        .map(|result| result.map_or_else(|error| error.code.to_string(), |page| page.metadata.title))
        .collect();
    assert_eq!(seen, ["Slow", "NETWORK_ERROR", "HTTP_ERROR", "Fast", "Fast"]);
}

#[tokio::test]
async fn a_host_gets_five_requests_at_once_and_waiting_costs_no_budget() {
    let (site, mut config) = (Site::start().await, open_config());
    site.route("/", Reply::html(meta("og:image", &site.url("/a.png"))).after(Duration::from_millis(500)));
    site.route("/a.png", Reply::of("image/png", png(1200, 630, 0)));
    // Eight waves take twice as long as one URL may.
    config.fetch_timeout = Duration::from_secs(2);
    let results = batch(config, urls(&site, &["/"; 40]), None).await;
    assert!(results.iter().all(|result| result.as_ref().is_ok_and(|page| rules(page).is_empty())));
    assert_eq!(site.most_at_once(), 5);
}

#[tokio::test]
async fn redirects_into_one_host_share_its_limit() {
    let target = Site::serving(Reply::html("").after(Duration::from_millis(300))).await;
    let mut entrances = Vec::new();
    for host in 2..12 {
        entrances.push(Site::at(host, 0).await);
        entrances.last().unwrap().route("/", Reply::redirect(target.url("/")));
    }
    batch(open_config(), entrances.iter().flat_map(|site| urls(site, &["/"])).collect(), None).await;
    assert_eq!((target.seen().len(), target.most_at_once()), (10, 5));
}

#[tokio::test]
async fn the_deadline_keeps_finished_results_and_says_which_never_started() {
    let (site, mut config) = (Site::serving(Reply::html("")).await, open_config());
    site.route("/hang", Reply::never());
    config.concurrency = 1;
    let mut targets = urls(&site, &["/", "/hang", "/"]);
    targets.push(Target::Url("not a url".into()));
    let results = batch(config, targets, Some(Duration::from_secs(2))).await;
    let [Ok(_), Err(hung), Err(waiting), Err(invalid)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(
        [hung.code, waiting.code, invalid.code],
        [ErrorCode::Timeout, ErrorCode::Timeout, ErrorCode::InvalidUrl]
    );
    assert!(hung.message.contains("while this page was loading") && waiting.message.ends_with("Send it again."));
    assert_eq!(site.seen().len(), 2);
}

#[tokio::test]
async fn senders_that_stall_in_brotli_hold_up_no_other_page() {
    let (site, mut config) = (Site::start().await, open_config());
    config.fetch_timeout = Duration::from_secs(3);
    let packed = urlmeta_testkit::files::compress("br", &b"<title>Notes</title>"[..]);
    let reply = Reply::html(packed).header("content-encoding", "br");
    site.route("/stalled", reply.clone().stalled()).route("/", reply.after(Duration::from_millis(200)));
    let targets = ["/stalled", "/stalled", "/stalled", "/"].map(|path| Target::Url(site.url(path)));
    assert_eq!(batch(config, targets.into(), None).await[3].as_ref().unwrap().metadata.title, "Notes");
}

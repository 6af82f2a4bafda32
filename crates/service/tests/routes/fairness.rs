//! No caller and no host keeps the others from being served.

use std::time::{Duration, Instant};

use axum::{Extension, Router};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use rstest::rstest;
use urlmeta_service::Deadline;
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Answer, Reply, Site, call};

const ROUTES: [&str; 3] = ["/unfurl", "/fetch-metadata", "/pages"];

type Pending = BoxFuture<'static, Answer>;

/// A link that hangs does so for the whole test.
async fn app(host_concurrency: &str) -> Router {
    crate::app(&[
        ("TRUST_PROXY_HOPS", "1"),
        ("RATE_LIMIT_MAX", "100000"),
        ("RATE_LIMIT_WINDOW_MS", "3600000"),
        ("FETCH_TIMEOUT_MS", "3600000"),
        ("BATCH_TIMEOUT_MS", "3600000"),
        ("FETCH_HOST_CONCURRENCY", host_concurrency),
    ])
    .await
}

fn ask(app: &Router, caller: usize, route: &str, link: &str) -> Pending {
    let (app, line) = (app.clone(), format!("GET {route}?url={link}"));
    async move { call(&app, &line, &[("x-forwarded-for", &format!("192.0.2.{caller}"))], "").await }.boxed()
}

/// Polls a request once, by which it is let in or refused.
fn let_in(mut request: Pending) -> Result<Pending, Box<Answer>> {
    (&mut request).now_or_never().map_or(Ok(request), |answer| Err(Box::new(answer)))
}

/// Sends new links to `sites` until one is refused.
fn flood(app: &Router, caller: usize, route: &str, sites: &[Site]) -> Vec<Pending> {
    let links = sites.iter().cycle().enumerate().map(|(number, site)| site.url(&format!("/?{caller}-{number}")));
    links.map_while(|link| let_in(ask(app, caller, route, &link)).ok()).collect()
}

async fn hanging_sites(count: usize) -> Vec<Site> {
    join_all((0..count).map(|_| Site::serving(Reply::never()))).await
}

async fn healthy_site() -> Site {
    let site = Site::serving(Reply::html("<title>Tides</title><meta property=og:image content=/a.png>")).await;
    site.route("/a.png", Reply::of("image/png", png(600, 600, 0)));
    site
}

fn targets(site: &Site) -> Vec<String> {
    site.seen().into_iter().map(|seen| seen.target).filter(|target| target != "/favicon.ico").collect()
}

#[rstest]
#[case::one_caller_on_one_host(1, 1)]
#[case::one_caller_on_many_hosts(1, 8)]
#[case::many_callers_on_one_host(12, 1)]
#[case::several_callers_on_many_hosts(5, 8)]
#[tokio::test]
async fn a_flood_leaves_room_for_another_caller_on_every_route(
    #[case] flooders: usize,
    #[case] hosts: usize,
    #[values(ROUTES[0], ROUTES[1], ROUTES[2])] route: &str,
) {
    let (app, slow, healthy) = (app("2").await, hanging_sites(hosts).await, healthy_site().await);
    let floods: Vec<_> = (0..flooders).map(|caller| flood(&app, caller, route, &slow)).collect();
    assert!(floods[0].len() > 250);
    let links: Vec<String> = (0..12).map(|number| healthy.url(&format!("/?{number}"))).collect();
    let requests = links.iter().flat_map(|link| ROUTES.map(|route| ask(&app, 99, route, link)));
    for answer in join_all(requests).await {
        assert!(answer.status == 200 && !answer.json.to_string().contains("\"error\""), "{}", answer.json);
    }
}

#[tokio::test]
async fn a_caller_who_floods_one_host_is_still_served_for_others_and_a_503_costs_no_quota() {
    let (app, slow, healthy) = (app("5").await, hanging_sites(1).await, healthy_site().await);
    let waiting = flood(&app, 1, "/unfurl", &slow);
    for route in ROUTES {
        let refused = ask(&app, 1, route, &slow[0].url("/")).await;
        assert_eq!((refused.error(), refused.header("retry-after")), ((503, "UNAVAILABLE"), "2"));
    }
    let served = ask(&app, 1, "/unfurl", &healthy.url("/")).await;
    assert_eq!(served.json["title"], "Tides");
    assert_eq!(served.header("ratelimit-remaining"), (100_000 - waiting.len() - 1).to_string());

    drop(waiting);
    slow[0].route("/", Reply::html("<title>Back</title>"));
    assert_eq!(ask(&app, 1, "/unfurl", &slow[0].url("/")).await.json["title"], "Back");
}

#[tokio::test]
async fn a_caller_who_has_no_room_left_still_gets_kept_cards() {
    let (app, slow, healthy) = (app("1").await, hanging_sites(8).await, healthy_site().await);
    ask(&app, 1, "/unfurl", &healthy.url("/")).await;
    let _waiting = [flood(&app, 1, "/unfurl", &slow), flood(&app, 1, "/unfurl", std::slice::from_ref(&healthy))];
    assert_eq!(ask(&app, 1, "/unfurl", &healthy.url("/new")).await.status, 503);
    assert_eq!(ask(&app, 1, "/unfurl", &healthy.url("/")).await.json["title"], "Tides");
}

/// The host has one turn, which a hanging link has while `flood` and then `late` join the queue. Returns how many of
/// the flood's pages were requested before `late`.
async fn pages_before(app: &Router, site: &Site, flood: Vec<Pending>, late: Pending, late_target: &str) -> usize {
    site.route("/hang", Reply::never());
    let blocker = tokio::spawn(ask(app, 1, "/unfurl", &site.url("/hang")));
    site.until_seen(1).await;
    let requests: Vec<_> = flood.into_iter().chain([late]).map(tokio::spawn).collect();
    // Nothing before the queue waits for I/O, so on this one thread they all get there.
    for _ in 0..1000 {
        tokio::task::yield_now().await;
    }
    blocker.abort();
    join_all(requests).await;
    let targets = targets(site);
    let position = targets.iter().position(|target| target == late_target).unwrap();
    targets[..position].iter().filter(|target| target.starts_with("/?")).count()
}

#[rstest]
#[case::its_own_link("/unfurl", "/?late")]
#[case::a_batch("/fetch-metadata", "/?late")]
#[case::a_link_that_the_flooder_began("/unfurl", "/?19")]
#[tokio::test]
async fn another_caller_on_the_flooded_host_does_not_wait_for_the_flood(#[case] route: &str, #[case] target: &str) {
    let (app, site) = (app("1").await, healthy_site().await);
    let flood = (0..20).map(|number| ask(&app, 1, "/unfurl", &site.url(&format!("/?{number}")))).collect();
    assert!(pages_before(&app, &site, flood, ask(&app, 2, route, &site.url(target)), target).await <= 2);
}

#[rstest]
#[tokio::test]
async fn a_link_that_has_begun_goes_before_one_that_has_not(
    #[values("/unfurl", "/fetch-metadata")] route: &str,
    #[values(1, 10)] callers: usize,
    #[values(false, true)] is_shortened: bool,
) {
    let (app, site, shortener) = (app("1").await, healthy_site().await, Site::start().await);
    shortener.route("/", Reply::redirect(site.url("/")));
    let entrance = if is_shortened { &shortener } else { &site };
    join_all((0..10).map(|number| ask(&app, number % callers, route, &entrance.url(&format!("/?{number}"))))).await;
    let is_image: Vec<bool> = targets(&site).iter().map(|target| target == "/a.png").collect();
    assert_eq!(is_image, [false, true].repeat(10));
}

#[tokio::test]
async fn a_caller_who_joins_a_fetch_keeps_their_own_deadline() {
    let (app, site) = (app("5").await, Site::start().await);
    let hurried = app.clone().layer(Extension(Deadline(Instant::now())));
    site.route("/", Reply::html("<title>Tides</title>").after(Duration::from_millis(100)));
    let [first, second] = [(&hurried, 1), (&app, 2)].map(|(app, caller)| ask(app, caller, "/unfurl", &site.url("/")));
    let (first, second) = tokio::join!(first, second);
    assert_eq!([&first.json["error"]["reason"], &second.json["title"]], ["batch-timed-out", "Tides"]);
}

//! What the cache of `/unfurl` keeps, for whom, and for how long.

use axum::Router;
use futures_util::FutureExt;
use jiff::{SignedDuration, Timestamp};
use rstest::rstest;
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Answer, Reply, Site, call};

const PRIVATE: &str = "private, no-store";

/// A server with two keys.
struct Trial {
    app: Router,
    site: Site,
    keys: [String; 2],
}

impl Trial {
    async fn start(first_answer: Reply) -> Self {
        let [(one, first), (two, second)] = ["one", "two"].map(|name| urlmeta_service::new_key(name, 99).unwrap());
        let app = crate::app(&[("API_KEYS", &format!("{first},{second}"))]).await;
        let site = Site::serving(first_answer).await;
        site.route("/page", page("")).route("/a.png", picture()).route("/hop", Reply::redirect("/page"));
        Self { app, site, keys: [one, two] }
    }

    /// An empty key is none.
    async fn ask(&self, key: &str, rest: &str) -> Answer {
        call(&self.app, &format!("GET /unfurl?url={}{rest}", self.site.url("/")), &[("x-api-key", key)], "").await
    }

    fn requests(&self, path: &str) -> usize {
        self.site.seen().iter().filter(|seen| seen.target == path).count()
    }
}

fn page(tags: &str) -> Reply {
    Reply::html(format!("<title>Tides</title>{tags}"))
}

fn picture() -> Reply {
    Reply::of("image/png", png(600, 600, 0))
}

fn private(reply: Reply) -> Reply {
    reply.header("cache-control", PRIVATE)
}

fn stub(target: &str) -> Reply {
    Reply::html(format!("<meta http-equiv=refresh content='0; url={target}'>"))
}

#[tokio::test]
async fn each_key_has_its_own_cards_and_icons_and_tells_other_caches_so() {
    let trial = Trial::start(page("<link rel=icon href=/a.png>")).await;
    let callers = [trial.keys[0].as_str(), &trial.keys[1], ""];
    for (index, key) in callers.into_iter().enumerate() {
        let (first, second) = (trial.ask(key, "").await, trial.ask(key, "").await);
        assert_eq!(first.header("cache-status"), "urlmeta; fwd=uri-miss; stored");
        assert_eq!(
            (second.json == first.json, trial.requests("/"), trial.requests("/a.png")),
            (true, index + 1, index + 1)
        );
        assert!(second.header("cache-control").starts_with(if key.is_empty() { "public" } else { "private" }));
        assert!(second.header("vary").to_lowercase().contains("x-api-key"));
    }
    trial.site.route("/", Reply::status(410));
    assert_eq!(trial.ask("", "&maxAge=0").await.json["ok"], false);
    assert_eq!(trial.ask(callers[0], "").await.json["ok"], true);
}

#[rstest]
#[case::one_key([Some(0), Some(0)], PRIVATE, 1)]
#[case::two_keys([Some(0), Some(1)], "public", 2)]
#[case::a_key_and_a_stranger([Some(0), None], "public", 2)]
#[case::strangers([None, None], "public", 1)]
#[case::strangers_and_a_private_page([None, None], PRIVATE, 2)]
#[tokio::test]
async fn a_fetch_under_way_is_shared_only_as_its_card_would_be(
    #[case] keys: [Option<usize>; 2],
    #[case] cache_control: &str,
    #[case] fetches: usize,
) {
    let trial = Trial::start(page("").header("cache-control", cache_control)).await;
    let [mut first, mut second] = keys.map(|key| Box::pin(trial.ask(key.map_or("", |index| &trial.keys[index]), "")));
    // On this one thread, no fetch can start before both have been polled.
    assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
    let (first, second) = tokio::join!(first, second);
    assert_eq!([&first.json["title"], &second.json["title"]], ["Tides"; 2]);
    assert_eq!(trial.requests("/"), fetches);
}

#[rstest]
#[case::redirect(private(Reply::redirect("/page?token=SECRET")), Reply::status(404))]
#[case::middle_hop(Reply::redirect("/part"), private(Reply::redirect("/hop")))]
#[case::redirect_to_a_failure(private(Reply::redirect("/gone?token=SECRET")), Reply::status(404))]
#[case::redirect_to_a_file(private(Reply::redirect("/a.png?token=SECRET")), Reply::status(404))]
#[case::redirect_to_a_stub(private(Reply::redirect("/part")), stub("/page"))]
#[case::stub(private(stub("/page?token=SECRET")), Reply::status(404))]
#[case::image(page("<meta property=og:image content=/part>"), private(picture()))]
#[case::images_hop(page("<meta property=og:image content=/part>"), private(Reply::redirect("/a.png")))]
#[case::icon(page("<link rel=icon href=/part>"), private(picture()))]
#[case::oembed(
    page("<link rel=alternate type=application/json+oembed href=/part>"),
    private(Reply::of("application/json", r#"{"type": "link", "version": "1.0", "author_name": "SECRET"}"#))
)]
#[tokio::test]
async fn nothing_is_kept_if_any_hop_or_part_is_private(#[case] first_answer: Reply, #[case] part: Reply) {
    let trial = Trial::start(first_answer).await;
    trial.site.route("/part", part);
    for _ in 0..2 {
        assert_eq!(trial.ask("", "").await.header("cache-control"), "no-store");
    }
    trial.site.route("/", Reply::status(410));
    assert_eq!(trial.ask("", "").await.json["error"]["status"], 410);
}

#[tokio::test]
async fn a_private_answer_that_is_not_in_the_card_does_not_count() {
    let trial = Trial::start(page("")).await;
    trial.site.route("/favicon.ico", private(Reply::status(404)));
    assert!(trial.ask("", "").await.header("cache-status").ends_with("stored"));
}

#[rstest]
#[case::challenge("/", Reply::status(403).header("cf-mitigated", "challenge"), true)]
#[case::private_challenge("/", private(Reply::html("<title>Just a moment...</title>")), true)]
#[case::busy_image("/a.png", Reply::status(503), true)]
#[case::removed_image("/a.png", Reply::status(404), false)]
#[case::removed_page("/", Reply::status(410), false)]
#[case::made_private("/", private(Reply::redirect("/page")), false)]
#[tokio::test]
async fn only_news_of_the_link_replaces_a_good_card(#[case] path: &str, #[case] later: Reply, #[case] stays: bool) {
    let trial = Trial::start(page("<meta property=og:image content=/a.png>")).await;
    let good = trial.ask("", "").await.json;
    trial.site.route(path, later);
    assert!(good["image"].is_object() && trial.ask("", "&maxAge=0").await.json["image"].is_null());
    assert_eq!(trial.ask("", "").await.json == good, stays);
}

#[rstest]
#[case::image(|query: &str| page(&format!("<meta property=og:image content='/a.png?{query}'>")))]
#[case::icon(|query: &str| page(&format!("<link rel=icon href='/a.png?{query}'>")))]
#[case::player(|query: &str| page(&format!("<meta property=og:video content='/a.mp4?{query}'>")))]
#[case::final_address(|query: &str| Reply::redirect(format!("/page?{query}")))]
#[tokio::test]
async fn a_card_is_kept_no_longer_than_its_signed_addresses(#[case] first_answer: fn(&str) -> Reply) {
    let end = Timestamp::now() + SignedDuration::from_secs(1000);
    for query in [format!("Expires={}&Signature=a", end.as_second()), format!("se={end:.0}&sig=a")] {
        let answer = Trial::start(first_answer(&query)).await.ask("", "").await;
        let seconds: u32 = answer.header("cache-control").strip_prefix("public, max-age=").unwrap().parse().unwrap();
        assert!((500..=900).contains(&seconds), "{query}: {seconds}");
    }
    let lapsed = Trial::start(first_answer("Expires=1700000000&Signature=a")).await;
    assert_eq!(lapsed.ask("", "").await.header("cache-control"), "no-store");
}

//! `asCrawlers`.

use futures_util::StreamExt;
use rstest::rstest;
use urlmeta_core::{Config, Inspector, Target};
use urlmeta_model::{Options, PlatformRule, UrlResult};
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Seen, Site};

use crate::{meta, open_config};

fn html(image: &str) -> String {
    let metas = [("og:title", "Notes"), ("og:image", image), ("twitter:card", "summary_large_image")];
    metas.map(|(key, value)| meta(key, value)).concat()
}

async fn site() -> Site {
    let site = Site::start().await;
    site.route("/", Reply::html(html(&site.url("/a.png"))))
        .route("/a.png", Reply::of("image/png", png(1200, 630, 900)));
    site
}

fn from(agent: &'static str, path: &'static str) -> impl FnMut(&Seen) -> bool {
    move |seen| seen.target == path && seen.headers["user-agent"].contains(agent)
}

async fn check_with(config: Config, url: String) -> UrlResult {
    let mut options = Options::default();
    options.as_crawlers = true;
    Inspector::new(config).unwrap().inspect([Target::Url(url)], options, None).next().await.unwrap()
}

async fn check(site: &Site) -> UrlResult {
    check_with(open_config(), site.url("/")).await
}

/// The card, and the findings about getting to the page and its image.
fn outline(result: &UrlResult, id: &str) -> String {
    use PlatformRule::*;
    let verdict = &result.platforms().unwrap()[id];
    let about_access = verdict.findings.iter().filter(|found| {
        matches!(
            found.rule,
            CrawlerRefused
                | CrawlerDiverted
                | PageFormat
                | CrawlerUnchecked
                | RobotsBlocked
                | TooManyRedirects
                | ImageBroken
                | TagsTooLate
        )
    });
    about_access.fold(verdict.card.to_string(), |text, found| {
        format!("{text}, {} {} {}", found.level, found.rule, found.subject)
    })
}

#[tokio::test]
async fn every_crawler_asks_under_its_own_name_and_robots_txt_is_fetched_once() {
    let site = site().await;
    site.when(from("Discordbot", "/"), Reply::html(meta("og:title", "For Discord")));
    let result = check(&site).await;
    let (seen, platforms) = (site.seen(), result.platforms().unwrap());
    let count = |path| seen.iter().filter(|request| request.target == path).count();
    assert_eq!([count("/"), count("/a.png"), count("/robots.txt")], [12, 11, 1]);
    assert!(seen.iter().all(|request| request.headers["user-agent"].contains(" urlmeta/")));
    let mut ranges: Vec<&str> =
        seen.iter().filter_map(|request| Some(request.headers.get("range")?.as_str())).collect();
    ranges.sort();
    assert_eq!(ranges, ["bytes=0-32767", "bytes=0-524288"]);
    assert_eq!([&platforms["discord"].title, &platforms["x"].title], ["For Discord", "Notes"]);
    assert!(site.most_at_once() <= 5);
}

#[rstest]
#[case("LinkedInBot", "/", Reply::status(403), "linkedin", "none, error crawler-refused page")]
#[case("TelegramBot", "/a.png", Reply::status(403), "telegram", "text, error crawler-refused image")]
#[case("TelegramBot", "/", Reply::raw(""), "telegram", "none, error crawler-refused page")]
#[case("WhatsApp", "/a.png", Reply::status(404), "whatsapp", "text, error image-broken image")]
#[case("WhatsApp", "/", Reply::status(403).header("cf-mitigated", "challenge"), "whatsapp", "large, warning crawler-refused page")]
#[case("WhatsApp", "/a.png", Reply::status(403).header("cf-mitigated", "challenge"), "whatsapp", "large, warning crawler-refused image")]
#[case(
    "WhatsApp",
    "/",
    Reply::html("<title>Just a moment...</title>"),
    "whatsapp",
    "large, warning crawler-refused page"
)]
#[case("LinkedInBot", "/", Reply::html("<title>Sign in</title>"), "linkedin", "none, error crawler-diverted page")]
#[case("WhatsApp", "/", Reply::of("text/plain", "No bots"), "whatsapp", "none, error crawler-diverted page")]
#[case("Googlebot", "/", Reply::html("<title>Sign in</title>"), "google", "small, warning crawler-diverted page")]
#[case("Googlebot", "/", Reply::status(403), "google", "small, warning crawler-refused page")]
#[tokio::test]
async fn a_refusal_costs_one_platform(
    #[case] agent: &'static str,
    #[case] path: &'static str,
    #[case] reply: Reply,
    #[case] id: &str,
    #[case] expected: &str,
) {
    let site = site().await;
    site.when(from(agent, path), reply);
    let result = check(&site).await;
    assert_eq!([outline(&result, id), outline(&result, "slack")], [expected, "large"]);
}

#[rstest]
#[case(
    Reply::of("text/plain", "User-agent: *\nDisallow: /"),
    "none, error robots-blocked page",
    "large, warning robots-blocked page, warning robots-blocked image"
)]
#[case(
    Reply::of("text/plain", "User-agent: *\nDisallow: /*.png"),
    "text, error robots-blocked image",
    "large, warning robots-blocked image"
)]
#[case(
    Reply::of("text/plain", "User-agent: *\nDisallow: /\nUser-agent: Twitterbot\nAllow: /"),
    "large",
    "large, warning robots-blocked page, warning robots-blocked image"
)]
#[case(Reply::status(403), "large", "large")]
#[case(
    Reply::status(503),
    "none, error robots-blocked page",
    "large, warning robots-blocked page, warning robots-blocked image"
)]
#[tokio::test]
async fn robots_txt_keeps_its_grade(#[case] robots: Reply, #[case] on_x: &str, #[case] on_linkedin: &str) {
    let site = site().await;
    site.route("/robots.txt", robots);
    let result = check(&site).await;
    assert_eq!(["x", "linkedin", "slack"].map(|id| outline(&result, id)), [on_x, on_linkedin, "large"]);
}

#[tokio::test]
async fn each_hop_counts_and_is_held_to_its_own_origins_robots_txt() {
    let (start, end) = (Site::start().await, site().await);
    end.route("/robots.txt", Reply::of("text/plain", "User-agent: Twitterbot\nDisallow: /"));
    for (path, next) in [("/", "/1"), ("/1", "/2"), ("/2", "/3"), ("/3", &end.url("/"))] {
        start.route(path, Reply::redirect(next));
    }
    let result = check(&start).await;
    assert_eq!(
        ["mastodon", "discord", "x"].map(|id| outline(&result, id)),
        ["none, error too-many-redirects page", "large", "none, error robots-blocked page"]
    );
}

#[tokio::test]
async fn an_honoured_range_is_reported_and_late_tags_warned_about() {
    let site = site().await;
    let whole = format!("<style>{}</style>{}", " ".repeat(40_000), html(&site.url("/a.png")));
    let part = Reply::status(206)
        .header("content-type", "text/html")
        .header("content-range", format!("bytes 0-32767/{}", whole.len()));
    site.when(
        |seen| seen.headers.get("range").is_some_and(|range| range == "bytes=0-32767"),
        part.body(&whole[..32_768]),
    );
    site.route("/", Reply::html(whole));
    let result = check(&site).await;
    let status = |id: &str| result.platforms().unwrap()[id].crawl.as_ref().unwrap().status;
    assert_eq!(
        (outline(&result, "slack").as_str(), status("slack"), status("facebook")),
        ("large, warning tags-too-late page", Some(206), Some(200))
    );
}

#[tokio::test]
async fn a_diverted_crawler_shows_the_other_pages_card_and_one_finding() {
    let site = site().await;
    site.when(from("Twitterbot/1.0 urlmeta", "/"), Reply::redirect("/account/login"));
    site.route("/account/login", Reply::html(meta("og:title", "Welcome back")));
    let result = check(&site).await;
    let verdict = &result.platforms().unwrap()["x"];
    assert_eq!((verdict.title.as_str(), verdict.rules()), ("Welcome back", vec!["crawler-diverted"]));
    assert!(verdict.findings[0].message.contains(&site.url("/account/login")));
    assert_eq!(outline(&result, "slack"), "large");
}

#[tokio::test]
async fn a_link_to_an_image_is_no_refusal() {
    let site = site().await;
    let result = check_with(open_config(), site.url("/a.png")).await;
    assert_eq!(
        ["discord", "slack", "mastodon", "facebook"].map(|id| outline(&result, id)),
        ["large", "large", "none, error page-format page", "none"]
    );
    assert!(!serde_json::to_string(&result).unwrap().contains("firewall"));
}

#[tokio::test]
async fn mastodon_sends_its_own_headers_and_cannot_read_brotli() {
    let site = site().await;
    let page = html(&site.url("/a.png")) + "<link type=application/json+oembed href=/o>";
    site.route("/", Reply::html(compress("br", page.as_bytes())).header("content-encoding", "br"));
    let result = check(&site).await;
    assert_eq!(["mastodon", "x"].map(|id| outline(&result, id)), ["none, error page-format page", "large"]);

    let seen = site.seen();
    let request = seen.iter().find(|request| from("Mastodon", "/")(request)).unwrap();
    assert_eq!([&request.headers["accept"], &request.headers["accept-encoding"]], ["text/html", "gzip"]);
    assert!(seen.iter().any(from("Mastodon", "/o")));
}

#[tokio::test]
async fn a_page_with_no_content_type_is_lost_where_one_is_needed() {
    let site = site().await;
    site.route("/", Reply::status(200).body(format!("<!doctype html>{}", html(&site.url("/a.png")))));
    let result = check(&site).await;
    const LOST: &str = "none, error page-format page";
    assert_eq!(["mastodon", "discord", "x"].map(|id| outline(&result, id)), [LOST, LOST, "large"]);
}

#[tokio::test]
async fn a_failed_result_still_has_verdicts() {
    let site = site().await;
    site.when(from("link preview check", "/"), Reply::status(403));
    let result = check(&site).await;
    assert_eq!((matches!(result, UrlResult::Failure(_)), outline(&result, "x").as_str()), (true, "large"));
}

#[tokio::test]
async fn a_crawler_that_is_kept_waiting_is_unchecked() {
    let (site, mut config) = (site().await, open_config());
    config.fetch_timeout = std::time::Duration::from_secs(3);
    site.when(from("WhatsApp", "/"), Reply::never());
    assert_eq!(outline(&check_with(config, site.url("/")).await, "whatsapp"), "large, warning crawler-unchecked page");
}

#[tokio::test]
async fn the_guard_and_the_bounds_hold() {
    let (site, closed, mut config) = (site().await, site().await, open_config());
    (config.never_open, config.max_redirects) = (Some(closed.address), 50);
    site.route("/", Reply::html(html(&closed.url("/a.png")))).route("/loop", Reply::redirect("/loop"));
    assert_eq!(outline(&check_with(config.clone(), site.url("/")).await, "x"), "text, error image-broken image");
    assert_eq!(closed.connections(), 0);

    let before = site.seen().len();
    check_with(config.clone(), site.url("/loop")).await;
    assert_eq!(site.seen().len() - before, 250);

    config.fetch_timeout = std::time::Duration::from_secs(600);
    site.route("/", Reply::html(html("/a.png")))
        .route("/a.png", Reply::of("image/png", png(1200, 630, 9_000_000)).without_length());
    let result = check_with(config, site.url("/")).await;
    assert!(serde_json::to_string(&result).unwrap().contains("limit of 250 requests or 67.11 MB"));
}

#[tokio::test]
async fn one_robots_rule_against_page_and_image_is_one_thing_to_do() {
    let (site, mut options) = (site().await, Options::default());
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: *\nDisallow: /"));
    options.as_crawlers = true;
    options.include.push(urlmeta_model::Include::Todo);
    let items = crate::run(open_config(), options, site.url("/")).await.unwrap().todo.unwrap().items;
    let blocked: Vec<_> = items.iter().filter(|item| item.rule == "robots-blocked").collect();
    assert_eq!((blocked.len(), blocked[0].fix.matches("\nUser-agent: ").count()), (1, 7));
}

#[rstest]
#[tokio::test]
async fn a_failure_that_urlmeta_shares_is_no_refusal(#[values(403, 404, 500)] status: u16) {
    let site = site().await;
    site.route("/a.png", Reply::status(status));
    assert_eq!(outline(&check(&site).await, "x"), "text, error image-broken image");
    site.route("/", Reply::status(status));
    assert!(check(&site).await.platforms().is_none());
}

#[tokio::test]
async fn a_site_that_the_check_overloads_refuses_nobody() {
    let site = site().await;
    site.when(from("LinkedInBot", "/"), Reply::status(429));
    assert_eq!(outline(&check(&site).await, "linkedin"), "none, error crawler-refused page");

    let mut pages = 0;
    let is_over_quota = move |seen: &Seen| {
        pages += usize::from(seen.target == "/");
        seen.target == "/" && pages > 1
    };
    site.when(is_over_quota, Reply::status(429));
    let result = check(&site).await;
    assert_eq!(["x", "linkedin"].map(|id| outline(&result, id)), ["large, warning crawler-unchecked page"; 2]);
}

#[tokio::test]
async fn a_crawler_has_its_own_accept_and_language_and_cookies_only_where_known() {
    let (site, mut options) = (site().await, Options::default());
    site.when(
        |seen| seen.target == "/" && !seen.headers.contains_key("cookie"),
        Reply::redirect("/").header("set-cookie", "a=1"),
    );
    options.as_crawlers = true;
    options.platforms = serde_json::from_str("[\"all\"]").unwrap();
    let inspector = Inspector::new(open_config()).unwrap();
    let result = inspector.inspect([Target::Url(site.url("/"))], options, None).next().await.unwrap();
    assert_eq!(["x", "discourse"].map(|id| outline(&result, id)), ["none, error crawler-refused page", "small"]);
    assert!(result.platforms().unwrap()["x"].findings[0].message.contains("cookie"));

    let sent = |agent, name| site.seen().into_iter().find(|seen| from(agent, "/")(seen)).unwrap().headers[name].clone();
    assert_eq!([sent("LinkedInBot", "accept"), sent("Summaly", "accept-language")], ["*/*", "ja-JP"]);
}

#[rstest]
#[case(r#"{"version":"1.0","type":"rich"}"#, "none")]
#[case(r#"{"version":"1.0","type":"rich","html":"<p>Notes</p>"}"#, "large")]
#[tokio::test]
async fn misskey_needs_the_html_of_a_rich_oembed_document(#[case] document: &str, #[case] card: &str) {
    let (site, mut options) = (site().await, Options::default());
    let page = html(&site.url("/a.png")).replace("property=\"twitter", "name=\"twitter");
    site.route("/", Reply::html(page + "<link type=application/json+oembed href=/o>"));
    site.route("/o", Reply::of("application/json", document));
    options.as_crawlers = true;
    options.platforms = serde_json::from_str("[\"misskey\"]").unwrap();
    let verdicts = crate::run(open_config(), options, site.url("/")).await.unwrap().platforms.unwrap();
    assert_eq!(verdicts["misskey"].card.to_string(), card);
}

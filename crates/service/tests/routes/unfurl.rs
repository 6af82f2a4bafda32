//! `/unfurl`, its cache and API keys, with pages on loopback.

use std::time::Duration;

use axum::Router;
use futures_util::future::join_all;
use rstest::rstest;
use urlmeta_testkit::{Answer, Reply, Site, call};

use crate::app;

async fn unfurl(app: &Router, site: &Site, rest: &str) -> Answer {
    call(app, &format!("GET /unfurl?url={}{rest}", site.url("/")), &[], "").await
}

fn titled(title: &str) -> Reply {
    Reply::html(format!("<title>{title}</title>"))
}

fn fetches(site: &Site) -> usize {
    site.seen().iter().filter(|seen| seen.target == "/").count()
}

fn max_age(answer: &Answer) -> u64 {
    answer.header("cache-control").strip_prefix("public, max-age=").unwrap().parse().unwrap()
}

#[tokio::test]
async fn cards_and_failures_match_the_openapi_document() {
    let (app, site) = (app(&[]).await, Site::serving(titled("Tides")).await);
    let mut document = call(&app, "GET /openapi.json", &[], "").await.json;
    document["$ref"] = "#/components/schemas/LinkResult".into();
    let schema = jsonschema::validator_for(&document).unwrap();
    let mut card = unfurl(&app, &site, "").await.json;
    schema.validate(&card).unwrap();
    schema.validate(&unfurl(&app, &site, "gone").await.json).unwrap();
    card["ok"] = false.into();
    assert!(!schema.is_valid(&card));
}

#[tokio::test]
async fn a_card_is_kept_for_its_link_and_language() {
    let (app, site) = (app(&[]).await, Site::serving(titled("Tides")).await);
    let miss = unfurl(&app, &site, "").await;
    assert_eq!(miss.header("cache-status"), "urlmeta; fwd=uri-miss; stored");
    assert!((86_000..=86_400).contains(&max_age(&miss)));
    let hit = unfurl(&app, &site, "").await;
    assert!(hit.header("cache-status").starts_with("urlmeta; hit; ttl="));
    assert_eq!(hit.json, miss.json);

    let part = unfurl(&app, &site, "%23part").await.json;
    assert_eq!([&part["url"], &part["finalUrl"]], [&site.url("/#part"); 2]);
    assert_eq!(fetches(&site), 1);
    unfurl(&app, &site, "&language=de").await;
    assert_eq!(site.seen().iter().rfind(|seen| seen.target == "/").unwrap().headers["accept-language"], "de");
}

#[tokio::test]
async fn max_age_replaces_a_card_and_the_etag_follows_its_content() {
    let (app, site) = (app(&[]).await, Site::serving(titled("Tides")).await);
    let first = unfurl(&app, &site, "").await;
    assert!(max_age(&unfurl(&app, &site, "&maxAge=600").await) <= 600);
    let line = format!("GET /unfurl?maxAge=0&url={}", site.url("/"));
    let known = [("if-none-match", first.header("etag"))];
    let same = call(&app, &line, &known, "").await;
    assert_eq!((same.status, same.header("cache-status")), (304, "urlmeta; fwd=request; stored"));

    site.route("/", titled("Neaps"));
    assert_eq!(call(&app, &line, &known, "").await.status, 200);
    assert_eq!((&unfurl(&app, &site, "").await.json["title"], fetches(&site)), (&"Neaps".into(), 3));
}

#[tokio::test]
async fn a_passing_failure_leaves_a_card_and_no_store_removes_it() {
    let (app, site) = (app(&[]).await, Site::serving(titled("Tides")).await);
    unfurl(&app, &site, "").await;
    site.route("/", Reply::status(503));
    let failed = unfurl(&app, &site, "&maxAge=0").await;
    assert_eq!((failed.error(), failed.header("cache-control")), ((200, "HTTP_ERROR"), "no-store"));
    assert_eq!(unfurl(&app, &site, "").await.json["title"], "Tides");

    site.route("/", titled("Secret").header("cache-control", "no-store"));
    unfurl(&app, &site, "&maxAge=0").await;
    let again = unfurl(&app, &site, "").await;
    assert_eq!([again.header("cache-status"), again.header("cache-control")], ["urlmeta; fwd=uri-miss", "no-store"]);
}

#[tokio::test]
async fn a_lasting_failure_is_kept_briefly() {
    let (app, site) = (app(&[]).await, Site::start().await);
    unfurl(&app, &site, "").await;
    let again = unfurl(&app, &site, "").await;
    assert_eq!((again.error(), fetches(&site)), ((200, "HTTP_ERROR"), 1));
    assert!((200..=300).contains(&max_age(&again)));
}

#[rstest]
#[case("UNFURL_CACHE_TTL_MS", "0")]
#[case("UNFURL_CACHE_TTL_MS", "20")]
#[case("UNFURL_CACHE_BYTES", "0")]
#[tokio::test]
async fn the_settings_end_a_cards_life(#[case] name: &str, #[case] value: &str) {
    let (app, site) = (app(&[(name, value)]).await, Site::serving(titled("Tides")).await);
    unfurl(&app, &site, "").await;
    tokio::time::sleep(Duration::from_millis(30)).await;
    unfurl(&app, &site, "").await;
    assert_eq!(fetches(&site), 2);
}

#[tokio::test]
async fn callers_at_once_share_one_fetch_that_outlives_the_first_of_them() {
    let site = Site::serving(titled("Tides")).await;
    let app = app(&[("RATE_LIMIT_MAX", "50")]).await;
    // On this one thread, the fetch cannot start before every caller has been polled.
    let mut callers: Vec<_> = (0..50).map(|_| Box::pin(unfurl(&app, &site, ""))).collect();
    for caller in &mut callers {
        assert!(futures_util::FutureExt::now_or_never(caller).is_none());
    }
    drop(callers.remove(0));
    for answer in join_all(callers).await {
        assert_eq!(
            (&answer.json["title"], answer.header("cache-status")),
            (&"Tides".into(), "urlmeta; fwd=uri-miss; stored; collapsed")
        );
    }
    assert_eq!(fetches(&site), 1);
}

#[rstest]
#[case("GET /unfurl", (400, "INVALID_REQUEST"))]
#[case("GET /unfurl?url=a&url=b", (400, "INVALID_REQUEST"))]
#[case("GET /unfurl?url=&maxAge=-1", (400, "INVALID_REQUEST"))]
#[case("GET /unfurl?url=&language=%0A", (400, "INVALID_REQUEST"))]
#[case("POST /unfurl?url=", (405, "METHOD_NOT_ALLOWED"))]
#[case("GET /unfurl?url=not%20a%20url", (200, "INVALID_URL"))]
#[case("GET /unfurl?url=ftp://127.0.0.1/", (200, "UNSUPPORTED_PROTOCOL"))]
#[tokio::test]
async fn bad_requests_and_bad_links(#[case] line: &str, #[case] expected: (u16, &str)) {
    let answer = call(&app(&[]).await, line, &[], "").await;
    assert_eq!((answer.error(), answer.header("cache-control")), (expected, "no-store"));
}

/// The status of each request, which alternate between the two routes.
async fn statuses(app: &Router, keys: &[&str]) -> Vec<u16> {
    let mut statuses = Vec::new();
    for (key, line) in keys.iter().zip(["GET /unfurl?url=", "GET /fetch-metadata?url="].iter().cycle()) {
        statuses.push(call(app, line, &[("x-api-key", key)], "").await.status);
    }
    statuses
}

#[tokio::test]
async fn a_key_has_one_quota_and_a_wrong_one_spends_its_addresses() {
    let (chat, chat_entry) = urlmeta_service::new_key("chat", 3).unwrap();
    let (mail, mail_entry) = urlmeta_service::new_key("mail", 1).unwrap();
    let app = app(&[("API_KEYS", &format!("{chat_entry}, {mail_entry}")), ("RATE_LIMIT_MAX", "2")]).await;
    assert_eq!(statuses(&app, &["wrong", "", "", "wrong"]).await, [403, 200, 429, 429]);
    assert_eq!(statuses(&app, &[&chat, &chat, &chat, &chat, &mail]).await, [200, 200, 200, 429, 200]);
}

#[tokio::test]
async fn a_private_server_answers_keys_alone_even_from_its_cache() {
    let (key, entry) = urlmeta_service::new_key("chat", 9).unwrap();
    let app = app(&[("API_KEYS", &entry.to_string()), ("REQUIRE_API_KEY", "true")]).await;
    let site = Site::serving(titled("Tides")).await;
    let answer = call(&app, &format!("GET /unfurl?url={}", site.url("/")), &[("x-api-key", &key)], "").await;
    assert!(answer.header("cache-control").starts_with("private, max-age="));
    assert_eq!(answer.header("ratelimit-remaining"), "8");
    assert_eq!(unfurl(&app, &site, "").await.error(), (403, "FORBIDDEN"));
    assert_eq!(statuses(&app, &["", "", &hex::encode(entry.sha256)]).await, [403; 3]);
    assert_eq!(call(&app, "GET /info", &[], "").await.json["requiresApiKey"], true);
}

#[tokio::test]
async fn without_keys_the_header_is_ignored() {
    assert_eq!(statuses(&app(&[]).await, &["any", "any"]).await, [200, 200]);
}

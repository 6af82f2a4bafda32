//! The routes that fetch nothing, and what surrounds every answer.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use axum::routing::get;
use flate2::read::GzDecoder;
use rstest::rstest;
use serde_json::Value;
use tower::ServiceExt;
use urlmeta_api::{Settings, finish, router};
use urlmeta_model::{ErrorCode, RequestErrorCode};
use urlmeta_testkit::{call, lookup, table_after};

fn app(variables: &[(&str, &str)]) -> Router {
    async fn fail() {
        panic!("the detail")
    }
    let settings = Settings::from_lookup(lookup(variables)).unwrap();
    finish(router(&settings).route("/fail", get(fail)), &settings)
}

#[tokio::test]
async fn info_has_the_live_limits() {
    let app = app(&[("MAX_URLS_PER_REQUEST", "7")]);
    let (root, info) = (call(&app, "GET /", &[], "").await, call(&app, "GET /info", &[], "").await);
    assert_eq!((&info.json["name"], &info.json["limits"]["maxUrlsPerRequest"]), (&"urlmeta".into(), &7.into()));
    assert_eq!(info.json["allowsPrivateAddresses"], false);
    assert_eq!((&root.json, root.header("vary")), (&info.json, "Accept, accept-encoding, origin"));
}

#[rstest]
#[tokio::test]
async fn health(#[values("GET /health", "GET /healthz")] line: &str) {
    let json = call(&app(&[]), line, &[], "").await.json;
    let timestamp = json["timestamp"].as_str().unwrap();
    assert!(json["status"] == "ok" && json["uptimeSeconds"].is_u64());
    assert!(timestamp.ends_with('Z') && timestamp.parse::<jiff::Timestamp>().is_ok());
}

#[rstest]
#[case("GET /openapi.json", (200, ""))]
#[case("OPTIONS /health", (200, ""))]
#[case("GET /nowhere", (404, "NOT_FOUND"))]
#[case("POST /health", (405, "METHOD_NOT_ALLOWED"))]
#[case("GET /fail", (500, "INTERNAL_ERROR"))]
#[tokio::test]
async fn every_answer_has_the_security_headers_and_its_own_id(#[case] line: &str, #[case] expected: (u16, &str)) {
    let answer = call(&app(&[]), line, &[("x-request-id", "chosen")], "").await;
    assert_eq!(answer.error(), expected);
    let names = ["cache-control", "x-content-type-options", "x-frame-options", "referrer-policy"];
    assert_eq!(names.map(|name| answer.header(name)), ["no-store", "nosniff", "DENY", "no-referrer"]);
    assert!(answer.header("content-security-policy").starts_with("default-src 'none'"));
    assert!(answer.header("strict-transport-security").starts_with("max-age="));
    assert_eq!(answer.header("x-request-id").len(), 36);
}

#[rstest]
#[case("production", false)]
#[case("development", true)]
#[tokio::test]
async fn a_fault_shows_its_detail_only_in_development(#[case] environment: &str, #[case] is_shown: bool) {
    let answer = call(&app(&[("APP_ENV", environment)]), "GET /fail", &[], "").await;
    assert_eq!(answer.json.to_string().contains("the detail"), is_shown);
}

#[rstest]
#[case(&[("ALLOWED_ORIGINS", "https://a.example, HTTPS://B.example:443/")], "https://b.example", true)]
#[case(&[("ALLOWED_ORIGINS", "https://a.example")], "https://a.example.test", false)]
#[case(&[], "http://localhost:8080", false)]
#[case(&[("APP_ENV", "development")], "http://localhost:8080", true)]
#[case(&[("APP_ENV", "development")], "http://[::1]:8080", true)]
#[case(&[("APP_ENV", "development")], "http://localhost.example", false)]
#[case(&[("APP_ENV", "development"), ("ALLOWED_ORIGINS", "https://a.example")], "http://localhost:8080", false)]
#[tokio::test]
async fn cors_allows_the_listed_origins_alone(
    #[case] variables: &[(&str, &str)],
    #[case] origin: &str,
    #[case] is_allowed: bool,
) {
    let headers = [("origin", origin), ("access-control-request-method", "POST")];
    for line in ["OPTIONS /fetch-metadata", "GET /nowhere"] {
        let answer = call(&app(variables), line, &headers, "").await;
        assert_eq!(answer.header("access-control-allow-origin"), if is_allowed { origin } else { "" });
        assert_eq!(answer.header("access-control-allow-credentials"), "");
    }
    let exposed = call(&app(variables), "GET /health", &headers, "").await;
    assert_eq!(
        exposed.header("access-control-expose-headers"),
        "x-request-id,retry-after,ratelimit-limit,ratelimit-remaining,ratelimit-reset,etag,cache-status"
    );
}

#[rstest]
#[case("/openapi.json", "gzip, br", true)]
#[case("/openapi.json", "br;q=1, *;q=0.1", true)]
#[case("/openapi.json", "gzip;q=0, *", false)]
#[case("/openapi.json", "identity", false)]
#[case("/health", "gzip", false)]
#[tokio::test]
async fn a_large_answer_is_compressed_for_those_who_accept_it(
    #[case] path: &str,
    #[case] accepted: &str,
    #[case] is_compressed: bool,
) {
    let request = Request::get(path).header("accept-encoding", accepted).body(Body::empty()).unwrap();
    let (head, body) = app(&[]).oneshot(request).await.unwrap().into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap();
    assert_eq!(head.headers.get("content-encoding").is_some_and(|coding| coding == "gzip"), is_compressed);
    assert_eq!(head.headers["content-length"], body.len().to_string());
    let json: Value = if is_compressed {
        serde_json::from_reader(GzDecoder::new(&body[..])).unwrap()
    } else {
        serde_json::from_slice(&body).unwrap()
    };
    assert!(json.is_object());
}

#[test]
fn the_manual_lists_every_error_code() {
    let of_urls: Vec<String> = table_after("errors.md", "A URL fails").into_iter().map(|row| row[0].clone()).collect();
    assert_eq!(of_urls, ErrorCode::ALL.iter().map(ToString::to_string).collect::<Vec<_>>());
    let of_requests: Vec<String> =
        table_after("errors.md", "A request fails").into_iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(
        of_requests,
        RequestErrorCode::ALL.iter().map(|code| format!("{} {code}", code.http_status())).collect::<Vec<_>>()
    );
}

#[test]
fn the_manual_lists_every_reason() {
    let row = |&reason: &urlmeta_model::ErrorReason| {
        let error = urlmeta_model::UrlError::because(reason, "");
        format!("{} {} {}", reason.as_str(), error.code, if error.is_temporary() { "yes" } else { "no" })
    };
    let listed: Vec<String> = table_after("errors.md", "Reasons").into_iter().map(|row| row[..3].join(" ")).collect();
    assert_eq!(listed, urlmeta_model::ErrorReason::ALL.iter().map(row).collect::<Vec<_>>());
}

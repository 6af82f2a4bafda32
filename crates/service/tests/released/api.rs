//! urlmeta-api.

use std::net::SocketAddr;

use axum::Router;
use axum::http::HeaderValue;
use axum::response::IntoResponse;
use ipnet::IpNet;
use urlmeta_api::{ApiError, Settings, SettingsError, TableSettings};
use urlmeta_model::{InfoLimits, RequestErrorCode};
use urlmeta_testkit::{call, lookup};

use crate::open_structs::assert_fields;
use crate::traits::{error_message, has_auto_traits};

fn equals_its_clone<T: Clone + Eq>(value: &T) -> bool {
    value.clone() == *value
}

#[test]
fn settings() {
    let variables = [
        ("APP_ENV", "test"),
        ("ALLOW_PRIVATE_ADDRESSES", "true"),
        ("PORT", "4000"),
        ("AWS_LAMBDA_RUNTIME_API", "127.0.0.1:9001"),
        ("ALLOWED_ORIGINS", "https://app.example"),
        ("RATE_LIMIT_EDGE_MAX", "7"),
        ("TRUST_PROXY_HOPS", "2"),
        ("CLOUDFLARE_IP_RANGES", "192.0.2.0/24"),
        ("CLOUDFRONT_ORIGIN_SECRET", "secret"),
        ("RATE_LIMIT_PROXY_DIAGNOSTICS", "true"),
        ("MAX_REDIRECTS", "3"),
        ("RATE_LIMIT_TABLE", "buckets"),
        ("RATE_LIMIT_HASH_KEY", "0123456789abcdef"),
        ("AWS_ENDPOINT_URL", "http://127.0.0.1:8000"),
    ];
    let settings = Settings::from_lookup(lookup(&variables)).unwrap();
    has_auto_traits(&settings);
    assert!(equals_its_clone(&settings));
    assert_fields!(settings {
        listen: SocketAddr = "127.0.0.1:4000".parse().unwrap(),
        is_development: bool = true,
        allow_private: bool = true,
        is_local: bool = false,
        runtime_api: Option<SocketAddr> = "127.0.0.1:9001".parse().ok(),
        allowed_origins: Option<Vec<String>> = Some(vec!["https://app.example".into()]),
        rate_limit_edge_max: u64 = 7,
        trust_proxy_hops: usize = 2,
        cloudflare_ranges: Vec<IpNet> = vec!["192.0.2.0/24".parse().unwrap()],
        origin_secret: Option<String> = Some("secret".into()),
        proxy_diagnostics: bool = true,
    });
    let limits: &InfoLimits = &settings.limits;
    assert_eq!(limits.max_redirects, 3);

    let table: TableSettings = settings.rate_limit_table.unwrap();
    has_auto_traits(&table);
    assert!(equals_its_clone(&table));
    assert_fields!(table {
        name: String = "buckets".into(),
        hash_key: String = "0123456789abcdef".into(),
        endpoint: Option<String> = Some("http://127.0.0.1:8000".into()),
    });

    let error: SettingsError = Settings::from_lookup(lookup(&[("PORT", "many")])).err().unwrap();
    has_auto_traits(&error);
    assert!(error_message(error).contains("PORT"));

    let from_env: fn() -> Result<Settings, SettingsError> = Settings::from_env;
    assert!(from_env().ok() == Settings::from_lookup(|name| std::env::var(name).ok()).ok());
}

#[tokio::test]
async fn routes_and_their_envelope() {
    let router: fn(&Settings) -> Router = urlmeta_api::router;
    let finish: fn(Router, &Settings) -> Router = urlmeta_api::finish;
    let settings = Settings::from_lookup(|_| None).unwrap();
    let app = finish(router(&settings), &settings);
    let health = call(&app, "GET /health", &[], "").await;
    assert_eq!(health.json["status"], "ok");
    assert!(!health.header("x-request-id").is_empty());
    assert_eq!(call(&app, "GET /nothing", &[], "").await.error(), (404, "NOT_FOUND"));

    const PATH: &str = urlmeta_api::FETCH_PATH;
    assert_eq!(PATH, "/fetch-metadata");
}

#[test]
fn errors_become_responses() {
    let retry_after: fn(ApiError, u64) -> ApiError = ApiError::retry_after;
    let error = retry_after(ApiError::new(RequestErrorCode::Unavailable, "Busy."), 2);
    has_auto_traits(&error);
    assert!(format!("{error:?}").contains("Busy."));
    let response = error.into_response();
    assert_eq!(response.status(), 503);
    assert_eq!(response.headers()["retry-after"], "2");
    assert_eq!(ApiError::new(RequestErrorCode::Forbidden, String::from("No.")).into_response().status(), 403);
}

#[test]
fn origins_and_site_headers() {
    let is_allowed_origin: fn(&Settings, &HeaderValue) -> bool = urlmeta_api::is_allowed_origin;
    let settings = Settings::from_lookup(lookup(&[("ALLOWED_ORIGINS", "https://app.example")])).unwrap();
    assert!(is_allowed_origin(&settings, &HeaderValue::from_static("https://app.example")));
    assert!(!is_allowed_origin(&settings, &HeaderValue::from_static("https://other.example")));

    let site_headers: fn(bool) -> Vec<(&'static str, String)> = urlmeta_api::site_headers;
    assert!(site_headers(false).contains(&("x-content-type-options", "nosniff".to_owned())));
    assert_ne!(site_headers(true), site_headers(false));
}

#[test]
fn logging_can_be_turned_on() {
    let init_logging: fn() = urlmeta_api::init_logging;
    // It replaces the panic hook, which the other tests need for their messages.
    let hook = std::panic::take_hook();
    init_logging();
    std::panic::set_hook(hook);
    assert!(tracing::enabled!(target: "urlmeta", tracing::Level::INFO));
    assert!(!tracing::enabled!(target: "hyper", tracing::Level::INFO));
}

//! Which other sites' pages may call the API.

use std::time::Duration;

use axum::http::header::{ACCEPT, CONTENT_TYPE, IF_NONE_MATCH, ORIGIN};
use axum::http::{HeaderName, HeaderValue, Method};
use tower_http::cors::{AllowOrigin, CorsLayer};
use url::Url;
use urlmeta_model::address;

use crate::{API_KEY_HEADER, Settings};

const EXPOSED: [&str; 7] = [
    "x-request-id",
    "retry-after",
    "ratelimit-limit",
    "ratelimit-remaining",
    "ratelimit-reset",
    "etag",
    "cache-status",
];

/// Whether an `Origin` header is listed, or is a loopback one where those are the default.
pub fn is_allowed_origin(settings: &Settings, origin: &HeaderValue) -> bool {
    let Ok(origin) = origin.to_str() else { return false };
    match &settings.allowed_origins {
        Some(listed) => listed.iter().any(|allowed| allowed == origin),
        None => {
            settings.is_development
                && Url::parse(origin).is_ok_and(|url| url.host().is_some_and(|host| address::is_loopback(&host)))
        }
    }
}

pub(crate) fn layer(settings: &Settings) -> CorsLayer {
    let settings = settings.clone();
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| is_allowed_origin(&settings, origin)))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([ACCEPT, CONTENT_TYPE, IF_NONE_MATCH, HeaderName::from_static(API_KEY_HEADER)])
        .expose_headers(EXPOSED.map(HeaderName::from_static))
        .max_age(Duration::from_secs(600))
        .vary([ORIGIN])
}

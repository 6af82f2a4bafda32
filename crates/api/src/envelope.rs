//! What surrounds every route: fallbacks, compression, CORS, security headers, a request id and a log line.

use std::any::Any;
use std::time::Instant;

use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::http::header::{CACHE_CONTROL, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::catch_panic::CatchPanicLayer;
use tracing::Instrument;
use urlmeta_model::RequestErrorCode::{InternalError, MethodNotAllowed, NotFound};
use uuid::Uuid;

use crate::{ApiError, Settings, compression, cors};

/// A request extension: the id that the host has given the request. No header can set it.
#[doc(hidden)]
#[derive(Clone)]
pub struct RequestId(pub String);

const API_HEADERS: [(&str, &str); 1] = [("content-security-policy", "default-src 'none'; frame-ancestors 'none'")];
pub(crate) const COMMON_HEADERS: [(&str, &str); 4] = [
    ("referrer-policy", "no-referrer"),
    ("strict-transport-security", "max-age=31536000"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// Makes `routes` ready to serve: adds JSON answers for 404, 405 and panics, compression, CORS, security headers and the
/// request log.
pub fn finish(routes: Router, settings: &Settings) -> Router {
    let shows_detail = settings.is_development;
    routes
        .fallback(async || ApiError::new(NotFound, "There is no such route. GET /info lists the routes."))
        .method_not_allowed_fallback(async || {
            ApiError::new(MethodNotAllowed, "This route does not take that method. GET /info lists the routes.")
        })
        .layer(CatchPanicLayer::custom(move |panic| internal_error(panic, shows_detail)))
        .layer(middleware::from_fn(compression::compress))
        .layer(cors::layer(settings))
        .layer(middleware::from_fn(envelope))
}

async fn envelope(request: Request, next: Next) -> Response {
    let started = Instant::now();
    let id = match request.extensions().get() {
        Some(RequestId(id)) => id.clone(),
        None => Uuid::new_v4().to_string(),
    };
    // Only our own route names are logged: an unknown path can hold anything.
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str).to_owned();
    let method = request.method().clone();
    let span = tracing::info_span!("request", requestId = id, apiKey = tracing::field::Empty);
    let mut response = next.run(request).instrument(span.clone()).await;

    let status = response.status().as_u16();
    let elapsed_ms = started.elapsed().as_millis() as u64;
    let method = urlmeta_model::text::cut(method.as_str(), 16);
    span.in_scope(|| tracing::info!(method, route, status, elapsedMs = elapsed_ms, "answered"));
    let headers = response.headers_mut();
    for (name, value) in COMMON_HEADERS.into_iter().chain(API_HEADERS) {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if let Ok(id) = id.parse() {
        headers.insert("x-request-id", id);
    }
    join_vary(headers);
    response
}

/// On Lambda only the first value of a repeated header survives.
fn join_vary(headers: &mut HeaderMap) {
    let values: Vec<&str> = headers.get_all(VARY).iter().filter_map(|value| value.to_str().ok()).collect();
    if values.len() > 1
        && let Ok(joined) = values.join(", ").parse()
    {
        headers.insert(VARY, joined);
    }
}

fn internal_error(panic: Box<dyn Any + Send>, shows_detail: bool) -> Response {
    let detail = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let message = match detail {
        Some(detail) if shows_detail => format!("urlmeta failed: {detail}"),
        _ => "urlmeta failed. Try again; if it lasts, report the X-Request-Id of this answer.".to_owned(),
    };
    ApiError::new(InternalError, message).into_response()
}

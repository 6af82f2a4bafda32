//! Handles `/unfurl`: caller, quota, request, then the cache, and the headers that let others cache too.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::header::{ALLOW, CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use urlmeta_api::{API_KEY_HEADER, ApiError};
use urlmeta_core::{UnfurlOptions, Unfurled};
use urlmeta_model::RequestErrorCode::MethodNotAllowed;
use urlmeta_model::unfurl::LinkResult;
use urlmeta_model::{Options, PRODUCT};

use crate::cache::{Found, Key, Miss, Origin};
use crate::request::{self, BAD_LANGUAGE, invalid};
use crate::route::Service;

const CACHE_STATUS: HeaderName = HeaderName::from_static("cache-status");
/// A link's image, icon and oEmbed document are requested side by side.
const URLS_AT_ONCE: usize = 3;

struct Query {
    url: String,
    options: UnfurlOptions,
    max_age_ms: Option<u64>,
}

pub(crate) async fn handle(State(service): State<Arc<Service>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    if head.method != Method::GET {
        // A client that is still sending would see a reset, and not the answer.
        let _ = request::read_body(body).await;
        let error = ApiError::new(MethodNotAllowed, "This route takes GET, such as /unfurl?url=https://example.com.");
        return ([(ALLOW, HeaderValue::from_static("GET, OPTIONS"))], error).into_response();
    }
    let deadline = service.deadline(&head);
    let verdict = match service.admit(&head, 1).await {
        Ok(verdict) => verdict,
        Err(error) => return error.into_response(),
    };
    let answer = async {
        verdict.outcome?;
        unfurl(&service, &head, deadline).await
    };
    (verdict.headers, answer.await).into_response()
}

async fn unfurl(service: &Service, head: &Parts, deadline: Instant) -> Result<Response, ApiError> {
    let Query { url, options, max_age_ms } = Query::parse(head.uri.query().unwrap_or_default())?;
    let link = match service.inspector.link(&url) {
        Ok(link) => link,
        Err(error) => {
            let status = [(CACHE_STATUS, format!("{PRODUCT}; fwd=bypass"))];
            return Ok((status, Json(LinkResult::new(&url, Err(error)))).into_response());
        }
    };
    let key = Key::new(&link, options.language.as_deref());
    let start = || {
        let room = service.take_room(URLS_AT_ONCE)?;
        let (inspector, link) = (service.inspector.clone(), link.clone());
        Ok(async move {
            let _room = room;
            inspector.unfurl_link(&link, options, Some(deadline)).await
        })
    };
    let found = service.cache.get(key, max_age_ms, start).await?;

    // Weak, because a card that is fetched again differs in `fetchedAt`, and may be sent compressed.
    let tag = format!("\"{}\"", hex::encode(found.entry.version));
    let is_for_a_key = !service.settings.api_keys.is_empty() && head.headers.contains_key(API_KEY_HEADER);
    let headers = [
        (CACHE_STATUS, cache_status(&found)),
        (CACHE_CONTROL, cache_control(&found, is_for_a_key)),
        (ETAG, format!("W/{tag}")),
    ];
    if is_known(&head.headers, &tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let outcome = found.entry.outcome.clone().map(|card| Unfurled::addressed(card, &url, &link));
    Ok((headers, Json(LinkResult::new(&url, outcome))).into_response())
}

impl Query {
    fn parse(query: &str) -> Result<Self, ApiError> {
        let pairs: Vec<_> = url::form_urlencoded::parse(query.as_bytes()).collect();
        let value = |name: &str| {
            let mut values = pairs.iter().filter(|(key, _)| key == name).map(|(_, value)| value.to_string());
            match (values.next(), values.next()) {
                (_, Some(_)) => Err(invalid(format!("Give {name} once. /unfurl takes one link, percent-encoded."))),
                (only, None) => Ok(only),
            }
        };
        let url = value("url")?.ok_or_else(|| invalid("Give a url parameter, such as ?url=https://example.com."))?;
        let mut options = UnfurlOptions::default();
        options.language = value("language")?;
        if options.language.as_deref().is_some_and(|language| !Options::is_language(language)) {
            return Err(invalid(BAD_LANGUAGE));
        }
        let max_age = value("maxAge")?.map(|seconds| seconds.parse::<u32>()).transpose();
        let max_age =
            max_age.map_err(|_| invalid("maxAge must be a whole number of seconds, from 0 to 4294967295."))?;
        Ok(Self { url, options, max_age_ms: max_age.map(|seconds| u64::from(seconds) * 1000) })
    }
}

/// As RFC 9211 has it.
fn cache_status(found: &Found) -> String {
    let ttl = found.life_ms / 1000;
    match found.origin {
        Origin::Memory => format!("{PRODUCT}; hit; ttl={ttl}; detail=memory"),
        Origin::Table => format!("{PRODUCT}; hit; ttl={ttl}; detail=table"),
        Origin::Fetched { reason, is_shared } => {
            let reason = match reason {
                Miss::Absent => "uri-miss",
                Miss::Stale => "stale",
                Miss::TooOld => "request",
            };
            let stored = if found.entry.is_kept() { "; stored" } else { "" };
            let collapsed = if is_shared { "; collapsed" } else { "" };
            format!("{PRODUCT}; fwd={reason}{stored}{collapsed}")
        }
    }
}

/// What a key paid for must not reach others through a shared cache.
fn cache_control(found: &Found, is_for_a_key: bool) -> String {
    if !found.entry.is_kept() {
        return "no-store".into();
    }
    let audience = if is_for_a_key { "private" } else { "public" };
    format!("{audience}, max-age={}", found.life_ms / 1000)
}

fn is_known(headers: &HeaderMap, tag: &str) -> bool {
    let values = headers.get_all(IF_NONE_MATCH).iter().filter_map(|value| value.to_str().ok());
    let mut tags = values.flat_map(|value| value.split(',')).map(str::trim);
    tags.any(|known| known == "*" || known.trim_start_matches("W/") == tag)
}

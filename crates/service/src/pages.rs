//! Handles `/pages`: caller, request, capacity, quota, then the search.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::header::ALLOW;
use axum::http::{HeaderValue, Method};
use axum::response::{IntoResponse, Response};
use urlmeta_api::ApiError;
use urlmeta_core::survey;
use urlmeta_model::RequestErrorCode::MethodNotAllowed;

use crate::request::{self, invalid};
use crate::service::Service;

/// It may read many large sitemaps.
const COST: u64 = 5;

pub(crate) async fn handle(State(service): State<Arc<Service>>, request: Request) -> Result<Response, ApiError> {
    let (head, body) = request.into_parts();
    if head.method != Method::GET {
        // A client that is still sending would see a reset, and not the answer.
        let _ = request::read_body(body).await;
        let error = ApiError::new(MethodNotAllowed, "This route takes GET, such as /pages?url=https://example.com.");
        return Ok(([(ALLOW, HeaderValue::from_static("GET, OPTIONS"))], error).into_response());
    }
    let deadline = service.deadline(&head);
    let url = url_in(head.uri.query().unwrap_or_default());
    let caller = service.identify(&head)?;
    let cost = if url.is_ok() { COST } else { 1 };
    let link = url.as_ref().ok().and_then(|url| service.inspector.link(url).ok());
    let work = async { Ok(Json(survey::list_pages(&service.inspector_for(&caller), &url?, deadline).await)) };
    Ok(service.admit(&caller, cost, link.as_slice(), work).await)
}

fn url_in(query: &str) -> Result<String, ApiError> {
    let mut urls = url::form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name == "url");
    match (urls.next(), urls.next()) {
        (Some((_, url)), None) => Ok(url.into_owned()),
        _ => Err(invalid("Give one url parameter, a page or a sitemap, such as ?url=https://example.com.")),
    }
}

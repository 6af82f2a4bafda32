//! Handles `/fetch-metadata`: caller, request, quota, capacity, then the batch.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::header::ALLOW;
use axum::http::{HeaderValue, Method};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use serde::Serialize;
use serde_json::value::RawValue;
use urlmeta_api::ApiError;
use urlmeta_model::RequestErrorCode::{InternalError, MethodNotAllowed};
use urlmeta_model::Summary;
use urlmeta_rules::platforms;

use crate::fit;
use crate::request::{self, Batch};
use crate::route::{MAX_URLS_IN_FLIGHT, Service};

/// In requests against the quota.
const CRAWLER_CHECK_COST: u64 = 5;

pub(crate) async fn handle(State(service): State<Arc<Service>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body = request::read_body(body).await;
    if head.method != Method::GET && head.method != Method::POST {
        let error = ApiError::new(MethodNotAllowed, "This route takes GET and POST.");
        return ([(ALLOW, HeaderValue::from_static("GET, POST, OPTIONS"))], error).into_response();
    }
    let deadline = service.deadline(&head);
    let max_urls = service.settings.limits.max_urls_per_request;
    let batch = match head.method {
        Method::POST => body.and_then(|body| request::from_json(&body, max_urls)),
        _ => request::from_query(head.uri.query().unwrap_or_default(), max_urls),
    };
    let cost = if batch.as_ref().is_ok_and(|batch| batch.options.as_crawlers) { CRAWLER_CHECK_COST } else { 1 };
    let verdict = match service.admit(&head, cost).await {
        Ok(verdict) => verdict,
        Err(error) => return error.into_response(),
    };
    let answer = async {
        verdict.outcome?;
        service.run(batch?, deadline).await.map(Json)
    };
    (verdict.headers, answer.await).into_response()
}

impl Service {
    async fn run(&self, batch: Batch, deadline: Instant) -> Result<WrittenAnswer, ApiError> {
        let limits = &self.settings.limits;
        let crawlers = if batch.options.as_crawlers { platforms::chosen(&batch.options.platforms).len() } else { 0 };
        let at_once = (batch.targets.len().min(limits.fetch_concurrency) + crawlers).min(MAX_URLS_IN_FLIGHT);
        let _room = self.take_room(at_once)?;
        let max_urls = limits.max_urls_per_request;
        let mut answer = WrittenAnswer::default();
        let mut finished = self.inspector.inspect(batch.targets, batch.options, Some(deadline)).ready_chunks(max_urls);
        while let Some(results) = finished.next().await {
            for result in &results {
                answer.summary.count(result);
            }
            // A page decides how long this takes. Once written, a result is also far smaller while it waits for the rest.
            let writing = tokio::task::spawn_blocking(move || {
                results.into_iter().map(|result| fit::written(result, max_urls)).collect::<Result<Vec<_>, _>>()
            });
            let Ok(Ok(written)) = writing.await else {
                return Err(ApiError::new(InternalError, "urlmeta failed while writing the answer."));
            };
            answer.results.extend(written);
        }
        tracing::info!(succeeded = answer.summary.succeeded, failed = answer.summary.failed, "inspected");
        Ok(answer)
    }
}

/// An [`urlmeta_model::Answer`] whose results are already JSON.
#[derive(Default, Serialize)]
struct WrittenAnswer {
    results: Vec<Box<RawValue>>,
    summary: Summary,
}

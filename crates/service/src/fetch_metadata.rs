//! Handles `/fetch-metadata`: caller, request, capacity, quota, then the batch.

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
use url::Url;
use urlmeta_api::ApiError;
use urlmeta_core::Target;
use urlmeta_model::RequestErrorCode::{InternalError, MethodNotAllowed};
use urlmeta_model::Summary;
use urlmeta_rules::platforms;

use crate::capacity::MAX_PLACES_OF_CALLER;
use crate::fit;
use crate::request::{self, BatchRequest};
use crate::service::{ApiCaller, Service};

/// In requests against the quota.
const CRAWLER_CHECK_COST: u64 = 5;

pub(crate) async fn handle(State(service): State<Arc<Service>>, request: Request) -> Result<Response, ApiError> {
    let (head, body) = request.into_parts();
    let body = request::read_body(body).await;
    if head.method != Method::GET && head.method != Method::POST {
        let error = ApiError::new(MethodNotAllowed, "This route takes GET and POST.");
        return Ok(([(ALLOW, HeaderValue::from_static("GET, POST, OPTIONS"))], error).into_response());
    }
    let deadline = service.deadline(&head);
    let max_urls = service.settings.limits.max_urls_per_request;
    let batch = match head.method {
        Method::POST => body.and_then(|body| request::from_json(&body, max_urls)),
        _ => request::from_query(head.uri.query().unwrap_or_default(), max_urls),
    };
    let cost = if batch.as_ref().is_ok_and(|batch| batch.options.as_crawlers) { CRAWLER_CHECK_COST } else { 1 };
    let caller = service.identify(&head)?;
    let links = batch.as_ref().map(|batch| service.links_at_once(batch)).unwrap_or_default();
    let work = async { service.run(batch?, &caller, deadline).await.map(Json) };
    Ok(service.admit(&caller, cost, &links, work).await)
}

impl Service {
    /// The batch's first addresses, as many as it fetches at once, and its one address again for each crawler.
    fn links_at_once(&self, batch: &BatchRequest) -> Vec<Url> {
        let crawlers = if batch.options.as_crawlers { platforms::chosen(&batch.options.platforms).len() } else { 0 };
        let links = batch.targets.iter().filter_map(|target| match target {
            Target::Url(text) => self.inspector.link(text).ok(),
            _ => None,
        });
        let at_once = links.take(self.settings.limits.fetch_concurrency.min(MAX_PLACES_OF_CALLER));
        at_once.flat_map(|link| std::iter::repeat_n(link, 1 + crawlers)).collect()
    }

    async fn run(
        &self,
        batch: BatchRequest,
        caller: &ApiCaller<'_>,
        deadline: Instant,
    ) -> Result<WrittenAnswer, ApiError> {
        let max_urls = self.settings.limits.max_urls_per_request;
        let inspector = self.inspector_for(caller);
        let mut answer = WrittenAnswer::default();
        let mut finished = inspector.inspect(batch.targets, batch.options, Some(deadline)).ready_chunks(max_urls);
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

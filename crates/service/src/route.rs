//! Handles `/fetch-metadata`: caller, request, quota, capacity, then the batch.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::ALLOW;
use axum::http::{HeaderValue, Method};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use axum::{Json, Router};
use futures_util::StreamExt;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::value::RawValue;
use tokio::sync::Semaphore;
use urlmeta_api::{ApiError, FETCH_PATH, Settings};
use urlmeta_core::{Config, Inspector};
use urlmeta_model::RequestErrorCode::{InternalError, MethodNotAllowed, Unavailable};
use urlmeta_model::Summary;
use urlmeta_rules::platforms;

use crate::limit::{Limiter, MemoryStore, SharedStore, Store};
use crate::request::{self, Batch};
use crate::{caller, client, fit};

/// Across all requests. Each holds a socket, and a process often has only 1,024 descriptors.
const MAX_URLS_IN_FLIGHT: usize = 400;
const OVERLOAD_RETRY_SECONDS: u64 = 2;
/// In requests against the quota.
const CRAWLER_CHECK_COST: u64 = 5;

/// Why the route could not be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The engine refused its settings.
    #[error(transparent)]
    Inspector(#[from] urlmeta_core::SetupError),
    /// The shared table has no region.
    #[error("RATE_LIMIT_TABLE is set, so AWS_REGION must name the table's region")]
    NoRegion,
}

/// A request extension: the batch ends by this time, even if its own has not run out.
#[derive(Clone, Copy)]
pub struct Deadline(pub Instant);

struct Service {
    settings: Settings,
    inspector: Inspector,
    limiter: Limiter,
    capacity: Semaphore,
}

/// The `/fetch-metadata` route. Requests must carry the peer's address as `ConnectInfo<SocketAddr>`.
pub async fn router(settings: &Settings) -> Result<Router, StartError> {
    let store: Box<dyn Store> = match &settings.rate_limit_table {
        Some(table) => Box::new(SharedStore::connect(table).await?),
        None => Box::<MemoryStore>::default(),
    };
    let service = Service {
        settings: settings.clone(),
        inspector: Inspector::new(config(settings))?,
        limiter: Limiter::new(store, settings),
        capacity: Semaphore::new(MAX_URLS_IN_FLIGHT),
    };
    // `any`, because axum would otherwise answer HEAD by running GET.
    Ok(Router::new().route(FETCH_PATH, any(handle)).with_state(Arc::new(service)))
}

fn config(settings: &Settings) -> Config {
    let limits = &settings.limits;
    let mut config = Config::default();
    config.fetch_timeout = Duration::from_millis(limits.fetch_timeout_ms);
    config.max_html_bytes = limits.max_html_bytes;
    config.memory_bytes = limits.max_memory_bytes;
    config.panic_at_path = settings.panic_at_path.clone();
    config.max_redirects = limits.max_redirects;
    config.concurrency = limits.fetch_concurrency.min(MAX_URLS_IN_FLIGHT);
    config.host_concurrency = limits.fetch_host_concurrency;
    config.allow_private = settings.allow_private;
    config.never_open = settings.runtime_api;
    config.local = settings.is_local;
    config
}

async fn handle(State(service): State<Arc<Service>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body = request::read_body(body).await;
    if head.method != Method::GET && head.method != Method::POST {
        let error = ApiError::new(MethodNotAllowed, "This route takes GET and POST.");
        return ([(ALLOW, HeaderValue::from_static("GET, POST, OPTIONS"))], error).into_response();
    }
    // Before the quota, so that another site cannot use up its visitors' quotas.
    if let Err(error) = caller::check(&head.headers, &service.settings) {
        return error.into_response();
    }
    let settings = &service.settings;
    let deadline = Instant::now() + Duration::from_millis(settings.limits.batch_timeout_ms);
    let deadline = head.extensions.get().map_or(deadline, |Deadline(outer)| deadline.min(*outer));
    // Requests without a known peer share one quota, rather than escaping it.
    let peer =
        head.extensions.get::<ConnectInfo<SocketAddr>>().map_or(IpAddr::V4(Ipv4Addr::UNSPECIFIED), |peer| peer.ip());
    let now = Timestamp::now().as_millisecond().unsigned_abs();
    let max_urls = settings.limits.max_urls_per_request;
    let batch = match head.method {
        Method::POST => body.and_then(|body| request::from_json(&body, max_urls)),
        _ => request::from_query(head.uri.query().unwrap_or_default(), max_urls),
    };
    let cost = if batch.as_ref().is_ok_and(|batch| batch.options.as_crawlers) { CRAWLER_CHECK_COST } else { 1 };
    let verdict = service.limiter.admit(client::identify(peer, &head.headers, settings), cost, now).await;
    let answer = async {
        verdict.outcome?;
        service.run(batch?, deadline).await.map(Json)
    };
    (verdict.headers, answer.await).into_response()
}

impl Service {
    async fn run(&self, batch: Batch, deadline: Instant) -> Result<WrittenAnswer, ApiError> {
        let limits = &self.settings.limits;
        let crawlers = if batch.options.as_crawlers { platforms::ALL.len() } else { 0 };
        let at_once = (batch.targets.len().min(limits.fetch_concurrency) + crawlers).min(MAX_URLS_IN_FLIGHT);
        let _room = self.capacity.try_acquire_many(at_once as u32).map_err(|_| {
            ApiError::new(Unavailable, "The server is busy with other requests. Try again in a moment.")
                .retry_after(OVERLOAD_RETRY_SECONDS)
        })?;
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

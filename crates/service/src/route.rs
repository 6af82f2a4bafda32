//! Sets up the routes that fetch, and holds what they share: the engine, the quotas and the capacity.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use axum::routing::any;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use urlmeta_api::{ApiError, FETCH_PATH, PAGES_PATH, Settings, UNFURL_PATH};
use urlmeta_core::{Config, Inspector};
use urlmeta_model::RequestErrorCode::{Forbidden, Unavailable};

use crate::cache::Cache;
use crate::keys::{self, Presented};
use crate::limit::{self, Limiter, MemoryStore, SharedStore, Store, Verdict};
use crate::{caller, client, dynamodb, fetch_metadata, pages, unfurl};

/// Across all requests. Each holds a socket, and a process often has only 1,024 descriptors.
pub(crate) const MAX_URLS_IN_FLIGHT: usize = 400;
const OVERLOAD_RETRY_SECONDS: u64 = 2;

/// Why the routes could not be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The engine refused its settings.
    #[error(transparent)]
    Inspector(#[from] urlmeta_core::SetupError),
    /// A shared table has no region.
    #[error("RATE_LIMIT_TABLE or UNFURL_CACHE_TABLE is set, so AWS_REGION must name the table's region")]
    NoRegion,
}

/// A request extension: the batch ends by this time, even if its own has not run out.
#[derive(Clone, Copy)]
pub struct Deadline(pub Instant);

pub(crate) struct Service {
    pub settings: Settings,
    pub inspector: Inspector,
    pub cache: Arc<Cache>,
    limiter: Limiter,
    capacity: Arc<Semaphore>,
}

/// The routes `/fetch-metadata`, `/unfurl` and `/pages`. Requests must carry the peer's address as `ConnectInfo<SocketAddr>`.
pub async fn router(settings: &Settings) -> Result<Router, StartError> {
    let database = match (&settings.rate_limit_table, &settings.cache.table) {
        (Some(table), _) => Some(dynamodb::connect(table.endpoint.clone()).await?),
        (None, Some(_)) => Some(dynamodb::connect(settings.cache.endpoint.clone()).await?),
        (None, None) => None,
    };
    let store: Box<dyn Store> = match database.clone().zip(settings.rate_limit_table.as_ref()) {
        Some((database, table)) => Box::new(SharedStore::new(database, table)),
        None => Box::<MemoryStore>::default(),
    };
    let service = Service {
        settings: settings.clone(),
        inspector: Inspector::new(config(settings))?,
        cache: Arc::new(Cache::new(&settings.cache, database)),
        limiter: Limiter::new(store, settings),
        capacity: Arc::new(Semaphore::new(MAX_URLS_IN_FLIGHT)),
    };
    // `any`, because axum would otherwise answer HEAD by running GET.
    let routes = Router::new()
        .route(FETCH_PATH, any(fetch_metadata::handle))
        .route(UNFURL_PATH, any(unfurl::handle))
        .route(PAGES_PATH, any(pages::handle));
    Ok(routes.with_state(Arc::new(service)))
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

impl Service {
    /// Counts a request as `cost` against its key or its address. One that fails here is not counted at all.
    pub async fn admit(&self, head: &Parts, cost: u64) -> Result<Verdict, ApiError> {
        let settings = &self.settings;
        // Before the quota, so that another site cannot use up its visitors' quotas.
        caller::check(&head.headers, settings)?;
        // Requests without a known peer share one quota, rather than escaping it.
        let peer = head.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(IpAddr::V4(Ipv4Addr::UNSPECIFIED), |peer| peer.ip());
        let address = || client::identify(peer, &head.headers, settings);
        let now = limit::now();
        match keys::presented(&head.headers, &settings.api_keys) {
            Presented::Known(key) => {
                tracing::Span::current().record("apiKey", key.name.as_str());
                Ok(self.limiter.admit_key(key, cost, now).await)
            }
            Presented::Wrong => {
                let mut verdict = self.limiter.admit(address(), 1, now).await;
                let message = "This server does not know that API key. Check it, or ask the operator for a new one.";
                verdict.outcome = verdict.outcome.and(Err(ApiError::new(Forbidden, message)));
                Ok(verdict)
            }
            Presented::Nothing if settings.requires_api_key => {
                Err(ApiError::new(Forbidden, "This server is private. Send an API key in the X-Api-Key header."))
            }
            Presented::Nothing => Ok(self.limiter.admit(address(), cost, now).await),
        }
    }

    pub fn deadline(&self, head: &Parts) -> Instant {
        let deadline = Instant::now() + Duration::from_millis(self.settings.limits.batch_timeout_ms);
        head.extensions.get().map_or(deadline, |Deadline(outer)| deadline.min(*outer))
    }

    /// Room for so many URLs at once, for as long as it is kept.
    pub fn take_room(&self, urls: usize) -> Result<OwnedSemaphorePermit, ApiError> {
        self.capacity.clone().try_acquire_many_owned(urls as u32).map_err(|_| {
            ApiError::new(Unavailable, "The server is busy with other requests. Try again in a moment.")
                .retry_after(OVERLOAD_RETRY_SECONDS)
        })
    }
}

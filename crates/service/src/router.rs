//! Sets up the routes that fetch.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::any;
use urlmeta_api::{FETCH_PATH, PAGES_PATH, Settings, UNFURL_PATH};
use urlmeta_core::{Config, Inspector};

use crate::cache::CardCache;
use crate::capacity::MAX_PLACES_OF_CALLER;
use crate::limit::Limiter;
use crate::service::Service;
use crate::{dynamodb, fetch_metadata, pages, unfurl};

/// Why the routes could not be set up.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The engine refused its settings.
    #[error(transparent)]
    Inspector(#[from] urlmeta_core::SetupError),
    /// A shared table has no region.
    #[error("RATE_LIMIT_TABLE or UNFURL_CACHE_TABLE is set, so AWS_REGION must name the table's region")]
    NoRegion,
}

/// The routes `/fetch-metadata`, `/unfurl` and `/pages`. Requests must carry the peer's address as `ConnectInfo<SocketAddr>`.
pub async fn router(settings: &Settings) -> Result<Router, StartError> {
    let connect =
        async |endpoint: &Option<String>| dynamodb::connect(endpoint.clone()).await.ok_or(StartError::NoRegion);
    let database = match (&settings.rate_limit_table, &settings.cache.table) {
        (Some(table), _) => Some(connect(&table.endpoint).await?),
        (None, Some(_)) => Some(connect(&settings.cache.endpoint).await?),
        (None, None) => None,
    };
    let cache = CardCache::new(&settings.cache, database.clone());
    let limiter = Limiter::new(settings, database);
    let service = Service::new(settings.clone(), Inspector::new(config(settings))?, cache, limiter);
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
    config.concurrency = limits.fetch_concurrency.min(MAX_PLACES_OF_CALLER);
    config.host_concurrency = limits.fetch_host_concurrency;
    config.allow_private = settings.allow_private;
    config.never_open = settings.runtime_api;
    config.local = settings.is_local;
    config
}

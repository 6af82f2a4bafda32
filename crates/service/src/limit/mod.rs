//! Fixed-window rate limits. A window starts at a key's first request.

mod bucket;
mod memory;
mod shared;
mod table;

use axum::http::HeaderName;
use urlmeta_api::{ApiError, Settings};

use self::bucket::{Quota, Store};
use self::memory::MemoryStore;
use self::shared::SharedStore;
use crate::client::QuotaKeys;
use crate::time::Millis;

pub(crate) struct Limiter {
    store: Box<dyn Store>,
    client: Quota,
    edge: Quota,
}

pub(crate) struct QuotaOutcome {
    /// They describe the client's quota, even where the edge's refused.
    pub headers: [(HeaderName, u64); 3],
    pub refusal: Option<ApiError>,
}

impl Limiter {
    pub fn new(settings: &Settings, database: Option<aws_sdk_dynamodb::Client>) -> Self {
        let store: Box<dyn Store> = match database.zip(settings.rate_limit_table.as_ref()) {
            Some((database, table)) => Box::new(SharedStore::new(database, table)),
            None => Box::<MemoryStore>::default(),
        };
        let client = Quota { max: settings.limits.rate_limit_max, window_ms: settings.limits.rate_limit_window_ms };
        Self { store, client, edge: Quota { max: settings.rate_limit_edge_max, ..client } }
    }

    /// Counts a request against its client's quota and then, if that allows it, against its edge's. An API key has its
    /// `own_max`.
    pub async fn count(&self, keys: &QuotaKeys, own_max: Option<u64>, cost: u64, now: Millis) -> QuotaOutcome {
        let quota = Quota { max: own_max.unwrap_or(self.client.max), ..self.client };
        let own = self.store.count(keys.client, cost, quota, now).await;
        let mut refusal = own.refusal(quota, now);
        if refusal.is_none()
            && let Some(edge) = keys.edge
        {
            refusal = self.store.count(edge, cost, self.edge, now).await.refusal(self.edge, now);
        }
        QuotaOutcome { headers: own.headers(quota, now), refusal }
    }
}

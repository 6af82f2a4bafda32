//! Fixed-window rate limits. A window starts at a key's first request.

mod memory;
mod shared;
mod table;

use axum::http::HeaderName;
use futures_util::future::BoxFuture;
use urlmeta_api::{ApiError, Settings};
use urlmeta_model::RequestErrorCode::RateLimited;

pub(crate) use self::memory::MemoryStore;
pub(crate) use self::shared::SharedStore;
use crate::client::{Key, Keys};

/// Milliseconds since the Unix epoch, so that several machines agree on a window's end.
pub(crate) type Millis = u64;

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub max: u64,
    pub window_ms: u64,
}

/// A key's state after one more request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bucket {
    /// Requests in this window, the refused ones too.
    pub count: u64,
    pub ends_at: Millis,
}

/// Where buckets are kept.
pub(crate) trait Store: Send + Sync {
    /// Counts a request as `cost`, atomically, starting a new window if the last has ended.
    fn count(&self, key: Key, cost: u64, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket>;
}

pub(crate) struct Limiter {
    store: Box<dyn Store>,
    client: Quota,
    edge: Quota,
}

pub(crate) struct Verdict {
    /// They describe the client's quota, even where the edge's refused.
    pub headers: [(HeaderName, u64); 3],
    pub outcome: Result<(), ApiError>,
}

impl Limiter {
    pub fn new(store: Box<dyn Store>, settings: &Settings) -> Self {
        let client = Quota { max: settings.limits.rate_limit_max, window_ms: settings.limits.rate_limit_window_ms };
        Self { store, client, edge: Quota { max: settings.rate_limit_edge_max, ..client } }
    }

    pub async fn admit(&self, keys: Keys, cost: u64, now: Millis) -> Verdict {
        let seconds_left =
            |bucket: Bucket| bucket.ends_at.saturating_sub(now).clamp(1, self.client.window_ms).div_ceil(1000);
        let own = self.store.count(keys.client, cost, self.client, now).await;
        let spent = match keys.edge {
            _ if own.count > self.client.max => Some(own),
            Some(edge) => {
                Some(self.store.count(edge, cost, self.edge, now).await).filter(|bucket| bucket.count > self.edge.max)
            }
            None => None,
        };
        let refusal = |seconds| {
            ApiError::new(RateLimited, format!("Too many requests. Try again in {seconds} s.")).retry_after(seconds)
        };
        Verdict {
            headers: [
                (HeaderName::from_static("ratelimit-limit"), self.client.max),
                (HeaderName::from_static("ratelimit-remaining"), self.client.max.saturating_sub(own.count)),
                (HeaderName::from_static("ratelimit-reset"), seconds_left(own)),
            ],
            outcome: spent.map(seconds_left).map(refusal).map_or(Ok(()), Err),
        }
    }
}

//! Fixed-window rate limits. A window starts at a key's first request.

mod memory;
mod shared;
mod table;

use axum::http::HeaderName;
use futures_util::future::BoxFuture;
use urlmeta_api::{ApiError, ApiKey, Settings};
use urlmeta_model::RequestErrorCode::RateLimited;

pub(crate) use self::memory::MemoryStore;
pub(crate) use self::shared::SharedStore;
use crate::client::{Key, Keys};

/// Milliseconds since the Unix epoch, so that several machines agree on a window's end.
pub(crate) type Millis = u64;

pub(crate) fn now() -> Millis {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}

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

    /// Counts a request against its client's quota and then, if that allows it, against its edge's.
    pub async fn admit(&self, keys: Keys, cost: u64, now: Millis) -> Verdict {
        let own = self.store.count(keys.client, cost, self.client, now).await;
        let mut outcome = own.check(self.client, now);
        if outcome.is_ok()
            && let Some(edge) = keys.edge
        {
            let shared = self.store.count(edge, cost, self.edge, now).await;
            outcome = shared.check(self.edge, now);
        }
        Verdict { headers: own.headers(self.client, now), outcome }
    }

    /// Counts a request against its API key's quota alone, wherever it comes from.
    pub async fn admit_key(&self, key: &ApiKey, cost: u64, now: Millis) -> Verdict {
        let quota = Quota { max: key.max_requests, ..self.client };
        let id = Key::Api(std::array::from_fn(|index| key.sha256[index]));
        let own = self.store.count(id, cost, quota, now).await;
        Verdict { headers: own.headers(quota, now), outcome: own.check(quota, now) }
    }
}

impl Bucket {
    fn headers(self, quota: Quota, now: Millis) -> [(HeaderName, u64); 3] {
        [
            (HeaderName::from_static("ratelimit-limit"), quota.max),
            (HeaderName::from_static("ratelimit-remaining"), quota.max.saturating_sub(self.count)),
            (HeaderName::from_static("ratelimit-reset"), self.seconds_left(quota, now)),
        ]
    }

    fn check(self, quota: Quota, now: Millis) -> Result<(), ApiError> {
        if self.count <= quota.max {
            return Ok(());
        }
        let seconds = self.seconds_left(quota, now);
        Err(ApiError::new(RateLimited, format!("Too many requests. Try again in {seconds} s.")).retry_after(seconds))
    }

    /// Never more than a window, even where another machine's clock set the end.
    fn seconds_left(self, quota: Quota, now: Millis) -> u64 {
        self.ends_at.saturating_sub(now).clamp(1, quota.window_ms).div_ceil(1000)
    }
}

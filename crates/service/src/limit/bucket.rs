//! One window of a quota, and where such windows are kept.

use axum::http::HeaderName;
use futures_util::future::BoxFuture;
use urlmeta_api::ApiError;
use urlmeta_model::RequestErrorCode::RateLimited;

use crate::client::QuotaKey;
use crate::time::Millis;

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
    fn count(&self, key: QuotaKey, cost: u64, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket>;
}

impl Bucket {
    pub fn headers(self, quota: Quota, now: Millis) -> [(HeaderName, u64); 3] {
        [
            (HeaderName::from_static("ratelimit-limit"), quota.max),
            (HeaderName::from_static("ratelimit-remaining"), quota.max.saturating_sub(self.count)),
            (HeaderName::from_static("ratelimit-reset"), self.seconds_left(quota, now)),
        ]
    }

    pub fn refusal(self, quota: Quota, now: Millis) -> Option<ApiError> {
        if self.count <= quota.max {
            return None;
        }
        let seconds = self.seconds_left(quota, now);
        Some(ApiError::new(RateLimited, format!("Too many requests. Try again in {seconds} s.")).retry_after(seconds))
    }

    /// Never more than a window, even where another machine's clock set the end.
    fn seconds_left(self, quota: Quota, now: Millis) -> u64 {
        self.ends_at.saturating_sub(now).clamp(1, quota.window_ms).div_ceil(1000)
    }
}

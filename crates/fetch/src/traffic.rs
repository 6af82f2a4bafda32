//! The fetcher that bounds the traffic of one crawler check.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::BoxFuture;
use http::HeaderMap;
use url::Url;

use crate::{Clock, FetchError, Fetcher, Reply};

pub(crate) const MAX_REQUESTS: usize = 250;
pub(crate) const MAX_BYTES: usize = 64 * 1024 * 1024;

pub struct TrafficLimit {
    inner: Arc<dyn Fetcher>,
    traffic: Arc<Traffic>,
}

/// What has been used so far.
#[derive(Default)]
pub(crate) struct Traffic {
    requests: AtomicUsize,
    bytes: AtomicUsize,
}

impl TrafficLimit {
    pub fn new(inner: Arc<dyn Fetcher>) -> Self {
        Self { inner, traffic: Arc::default() }
    }
}

impl Fetcher for TrafficLimit {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            count(&self.traffic.requests, 1, MAX_REQUESTS)?;
            let mut reply = self.inner.send(url, headers, clock).await?;
            reply.body.traffic = Some(self.traffic.clone());
            Ok(reply)
        })
    }
}

impl Traffic {
    pub fn count_bytes(&self, bytes: usize) -> Result<(), FetchError> {
        count(&self.bytes, bytes, MAX_BYTES)
    }
}

fn count(used: &AtomicUsize, amount: usize, most: usize) -> Result<(), FetchError> {
    let total = used.fetch_add(amount, Ordering::Relaxed) + amount;
    if total <= most { Ok(()) } else { Err(FetchError::TrafficLimit) }
}

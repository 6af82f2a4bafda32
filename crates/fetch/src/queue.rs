//! The fetcher that gives one call's bodies a queue of their own.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use url::Url;

use crate::{Clock, FetchError, Fetcher, Reply, Workers};

/// Only a few of its bodies at a time wait for the shared workers, so another caller never queues behind all of them.
pub struct OwnQueue {
    inner: Arc<dyn Fetcher>,
    workers: Workers,
}

impl OwnQueue {
    pub fn new(inner: Arc<dyn Fetcher>, workers: &Workers) -> Self {
        Self { inner, workers: workers.with_own_queue() }
    }
}

impl Fetcher for OwnQueue {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            let mut reply = self.inner.send(url, headers, clock).await?;
            reply.body.workers = self.workers.clone();
            Ok(reply)
        })
    }
}

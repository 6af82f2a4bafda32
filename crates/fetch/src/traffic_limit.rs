//! The fetcher that bounds the traffic of one crawler check or list of pages.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use url::Url;

use crate::traffic::Traffic;
use crate::{Clock, FetchError, Fetcher, Reply};

pub struct TrafficLimit {
    inner: Arc<dyn Fetcher>,
    traffic: Arc<Traffic>,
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
            self.traffic.count_request()?;
            let mut reply = self.inner.send(url, headers, clock).await?;
            reply.body.traffic = Some(self.traffic.clone());
            Ok(reply)
        })
    }
}

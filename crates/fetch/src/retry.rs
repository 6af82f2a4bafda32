//! The fetcher that waits as long as `Retry-After` asks, and then tries again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use tokio::time::{Instant, sleep_until};
use url::Url;

use crate::{Clock, FetchError, Fetcher, Reply};

const MAX_RETRIES: usize = 3;
/// A site that asks for longer than this is down, not busy.
const MAX_PAUSE: Duration = Duration::from_secs(120);

pub struct Retrying {
    inner: Arc<dyn Fetcher>,
    /// When each host that asked for a pause may be asked again.
    pauses: Mutex<HashMap<String, Instant>>,
}

impl Retrying {
    pub fn new(inner: Arc<dyn Fetcher>) -> Self {
        Self { inner, pauses: Mutex::default() }
    }

    async fn wait_for(&self, host: &str) {
        // Another request may lengthen the pause in the meantime.
        while let Some(end) = self.pause_end(host) {
            sleep_until(end).await;
        }
    }

    fn pause_end(&self, host: &str) -> Option<Instant> {
        self.pauses().get(host).copied().filter(|&end| end > Instant::now())
    }

    fn pause(&self, host: &str, time: Duration) {
        let now = Instant::now();
        let mut pauses = self.pauses();
        pauses.retain(|_, end| *end > now);
        let end = pauses.entry(host.to_owned()).or_insert(now);
        *end = (now + time).max(*end);
    }

    fn pauses(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        self.pauses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Fetcher for Retrying {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            let host = url.host_str().unwrap_or_default();
            let mut retries = 0;
            loop {
                clock.stand_still(self.wait_for(host)).await?;
                let used_before = clock.used();
                let reply = self.inner.send(url, headers.clone(), clock).await?;
                let Some(time) = reply.head.retry_after.filter(|&time| time <= MAX_PAUSE) else { return Ok(reply) };
                self.pause(host, time);
                if retries == MAX_RETRIES {
                    return Ok(reply);
                }
                retries += 1;
                clock.give_back(clock.used().saturating_sub(used_before));
            }
        })
    }
}

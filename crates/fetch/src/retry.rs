//! The fetcher that tries again after a fault that may pass, waiting as long as `Retry-After` asks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use tokio::time::{Instant, sleep, sleep_until};
use url::Url;

use crate::{Clock, FetchError, Fetcher, Reply};

/// Where the site says how long to wait.
const MAX_RETRIES: usize = 3;
/// A site that asks for longer than this is down, not busy.
const MAX_PAUSE: Duration = Duration::from_secs(120);
/// Before each new try, where the site does not say.
const OWN_PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(1500)];
/// After this many requests in a row for which waiting did not help, a host is not waited for until it answers one.
const MAX_LOST_REQUESTS: usize = 5;

pub struct Retrying {
    inner: Arc<dyn Fetcher>,
    /// By host.
    troubled: Mutex<HashMap<String, Trouble>>,
}

#[derive(Default)]
struct Trouble {
    /// When it may be asked again.
    pause_end: Option<Instant>,
    lost_requests: usize,
}

impl Retrying {
    pub fn new(inner: Arc<dyn Fetcher>) -> Self {
        Self { inner, troubled: Mutex::default() }
    }

    async fn wait_for(&self, host: &str) {
        // Another request may lengthen the pause in the meantime.
        while let Some(end) = self.pause_end(host) {
            sleep_until(end).await;
        }
    }

    fn pause_end(&self, host: &str) -> Option<Instant> {
        let end = self.troubled().get(host)?.pause_end?;
        (end > Instant::now() && !self.is_given_up(host)).then_some(end)
    }

    fn is_given_up(&self, host: &str) -> bool {
        self.troubled().get(host).is_some_and(|trouble| trouble.lost_requests >= MAX_LOST_REQUESTS)
    }

    fn pause(&self, host: &str, time: Duration) {
        let mut troubled = self.troubled();
        let trouble = troubled.entry(host.to_owned()).or_default();
        trouble.pause_end = trouble.pause_end.max(Some(Instant::now() + time));
    }

    fn note_answer(&self, host: &str) {
        if let Some(trouble) = self.troubled().get_mut(host) {
            trouble.lost_requests = 0;
        }
    }

    fn note_loss(&self, host: &str) {
        self.troubled().entry(host.to_owned()).or_default().lost_requests += 1;
    }

    fn troubled(&self) -> MutexGuard<'_, HashMap<String, Trouble>> {
        self.troubled.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn may_pass(outcome: &Result<Reply, FetchError>) -> bool {
    match outcome {
        // Cloudflare answers 520 to 524 when it cannot reach the site behind it.
        Ok(reply) => matches!(reply.head.status, 408 | 429 | 500 | 502..=504 | 520..=524),
        // A connection that closes before its answer is invalid HTTP too.
        Err(error) => {
            matches!(error, FetchError::ConnectionBroken | FetchError::InvalidHttp | FetchError::NameServersFailed)
        }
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
                let outcome = self.inner.send(url, headers.clone(), clock).await;
                if !may_pass(&outcome) {
                    self.note_answer(host);
                    return outcome;
                }
                let own_pause = match outcome.as_ref().ok().and_then(|reply| reply.head.retry_after) {
                    Some(time) if time > MAX_PAUSE => None,
                    Some(time) => {
                        self.pause(host, time);
                        (retries < MAX_RETRIES).then_some(Duration::ZERO)
                    }
                    None => OWN_PAUSES.get(retries).copied(),
                };
                let Some(own_pause) = own_pause.filter(|_| !self.is_given_up(host)) else {
                    self.note_loss(host);
                    return outcome;
                };
                // A reply holds one of its host's turns.
                drop(outcome);
                retries += 1;
                clock.give_back(clock.used().saturating_sub(used_before));
                clock.stand_still(sleep(own_pause)).await?;
            }
        })
    }
}

//! Gives a request its time, and on a survey of a site waits as long as `Retry-After` asks.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};
use url::Url;

use super::{Halt, Visit};

const MAX_RETRIES: usize = 3;
/// A site that asks for longer than this is down, not busy.
const MAX_PAUSE: Duration = Duration::from_secs(120);

/// When each host that asked for a pause may be asked again.
#[derive(Default)]
pub(crate) struct Pauses(Mutex<HashMap<String, Instant>>);

impl Pauses {
    /// Returns when the host of `url` may be asked.
    pub(super) async fn wait(&self, url: &Url) {
        while let Some(end) = self.end(url) {
            sleep_until(end).await;
        }
    }

    /// Notes the pause that `halt` asks for. False if it asks for none that is worth taking.
    pub(super) fn take(&self, url: &Url, halt: &Halt, tries: usize) -> bool {
        let Some(pause) = halt.retry_after().filter(|&pause| pause <= MAX_PAUSE) else { return false };
        let end = Instant::now() + pause;
        self.hosts().entry(host(url)).and_modify(|known| *known = end.max(*known)).or_insert(end);
        tries <= MAX_RETRIES
    }

    fn end(&self, url: &Url) -> Option<Instant> {
        self.hosts().get(&host(url)).copied().filter(|&end| end > Instant::now())
    }

    fn hosts(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().to_owned()
}

impl Visit<'_> {
    pub(super) async fn patiently<T, F>(&self, url: &Url, attempt: impl Fn() -> F) -> Result<T, Halt>
    where
        F: Future<Output = Result<T, Halt>>,
    {
        let mut tries = 0;
        loop {
            if let Some(pauses) = self.pauses {
                pauses.wait(url).await;
            }
            tries += 1;
            let deadline = self.deadline.unwrap_or_else(|| Instant::now() + self.network.config.fetch_timeout);
            match timeout_at(deadline, attempt()).await.unwrap_or(Err(Halt::OutOfTime)) {
                Err(halt) if self.pauses.is_some_and(|pauses| pauses.take(url, &halt, tries)) => {}
                outcome => return outcome,
            }
        }
    }
}

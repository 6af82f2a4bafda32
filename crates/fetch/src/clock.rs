//! The time that a request has.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use crate::FetchError;

/// What did arrive in time may be worked on for this much longer.
const GRACE: Duration = Duration::from_secs(1);

/// It runs for the request's own work. It stands still while the request waits for other requests: for its host's turn,
/// for robots.txt, or through a pause that the site asked for. The batch's deadline never stands still.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    allowed: Duration,
    ends: Instant,
    batch_ends: Option<Instant>,
}

impl Clock {
    pub fn start(allowed: Duration, batch_ends: Option<Instant>) -> Self {
        Self { allowed, ends: Instant::now() + allowed, batch_ends }
    }

    /// A full clock for another request of the same batch.
    pub fn restarted(&self) -> Self {
        Self::start(self.allowed, self.batch_ends)
    }

    /// For the last step, after requests that had clocks of their own and may have outlasted this one.
    pub fn resumed(&self) -> Self {
        Self { ends: self.ends.max(Instant::now()), ..*self }
    }

    /// The same, with at most `time` left.
    pub fn shortened(&self, time: Duration) -> Self {
        Self { ends: self.ends.min(Instant::now() + time), ..*self }
    }

    /// The time that the request has used itself.
    pub fn used(&self) -> Duration {
        (Instant::now() + self.allowed).saturating_duration_since(self.ends)
    }

    pub(crate) fn deadline(&self) -> Instant {
        self.batch_ends.map_or(self.ends, |batch_ends| batch_ends.min(self.ends))
    }

    /// For work on what has arrived.
    pub(crate) fn work_deadline(&self) -> Instant {
        self.deadline() + GRACE
    }

    /// The error for when the time has run out.
    pub fn expired(&self) -> FetchError {
        if self.deadline() < self.ends { FetchError::BatchTimedOut } else { FetchError::TooSlow(self.allowed) }
    }

    /// Waits for the site.
    pub(crate) async fn run<T>(&self, work: impl Future<Output = T>) -> Result<T, FetchError> {
        timeout_at(self.deadline(), work).await.map_err(|_| self.expired())
    }

    /// Waits for other requests, each of which has a clock of its own.
    pub async fn stand_still<T>(&mut self, wait: impl Future<Output = T>) -> Result<T, FetchError> {
        let start = Instant::now();
        let outcome = match self.batch_ends {
            Some(batch_ends) => timeout_at(batch_ends, wait).await.map_err(|_| FetchError::BatchTimedOut),
            None => Ok(wait.await),
        };
        self.give_back(start.elapsed());
        outcome
    }

    pub(crate) fn give_back(&mut self, time: Duration) {
        self.ends += time;
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::sleep;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[tokio::test(start_paused = true)]
    async fn waiting_for_others_costs_only_the_batchs_time() {
        let mut clock = Clock::start(2 * SECOND, Some(Instant::now() + 20 * SECOND));
        clock.stand_still(sleep(10 * SECOND)).await.unwrap();
        assert_eq!((clock.run(sleep(SECOND)).await, clock.used()), (Ok(()), SECOND));
        assert_eq!(clock.run(sleep(2 * SECOND)).await, Err(FetchError::TooSlow(2 * SECOND)));
        assert_eq!(clock.stand_still(sleep(10 * SECOND)).await, Err(FetchError::BatchTimedOut));
    }
}

//! Runs the work whose cost a stranger controls, away from the threads that serve requests.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::time::timeout_at;

use crate::memory::Memory;
use crate::{Clock, FetchError, Room};

/// An inspector's processors and memory. Clones share them.
#[derive(Clone)]
pub struct Workers {
    cores: Arc<Semaphore>,
    /// How many permits `cores` has in all.
    max_jobs: usize,
    /// A job waits in each of these before it waits for a core: its batch's, and then its caller's.
    own_queues: Vec<Arc<Semaphore>>,
    memory: Arc<Memory>,
}

impl Workers {
    pub(crate) fn new(memory_bytes: usize) -> Self {
        // One more than there are cores fills the gap between two jobs; more would only add to the memory.
        let max_jobs = std::thread::available_parallelism().map_or(1, usize::from) + 1;
        Self {
            cores: Arc::new(Semaphore::new(max_jobs)),
            max_jobs,
            own_queues: Vec::new(),
            memory: Arc::new(Memory::new(memory_bytes)),
        }
    }

    /// The same workers, for work that can keep all the cores busy but cannot fill their queue.
    pub(crate) fn with_own_queue(&self) -> Self {
        self.behind_queue(self.max_jobs)
    }

    /// The same workers, for a caller who can keep all the cores busy but always leaves room for another's job.
    pub(crate) fn for_new_caller(&self) -> Self {
        Self { memory: Arc::new(self.memory.for_new_caller()), ..self.behind_queue(self.max_jobs - 1) }
    }

    fn behind_queue(&self, jobs_at_once: usize) -> Self {
        let mut workers = self.clone();
        workers.own_queues.insert(0, Arc::new(Semaphore::new(jobs_at_once)));
        workers
    }

    /// `bytes` is the most memory that `job` takes. A job cannot be stopped once it runs, so each must be bounded. If
    /// its caller gives up, it keeps its core and memory until it ends.
    pub async fn run<T: Send + 'static>(
        &self,
        bytes: usize,
        clock: &Clock,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, FetchError> {
        let deadline = clock.work_deadline();
        let turns = async {
            let mut turns = Vec::new();
            for queue in self.own_queues.iter().chain([&self.cores]) {
                turns.push(queue.clone().acquire_owned().await);
            }
            turns
        };
        let turns = timeout_at(deadline, turns).await.map_err(|_| FetchError::Busy)?;
        let memory = self.memory.take_for_work(bytes, deadline).await?;
        let running = tokio::task::spawn_blocking(move || {
            let _held = (turns, memory);
            job()
        });
        match timeout_at(deadline, running).await {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(_panic)) => Err(FetchError::Internal),
            Err(_) => Err(FetchError::Busy),
        }
    }

    pub fn bytes_in_use(&self) -> usize {
        self.memory.bytes_in_use()
    }

    pub(crate) fn room(&self, ceiling: usize) -> Room {
        Room::new(self.memory.clone(), ceiling)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_job_that_gets_no_core_in_time_never_runs() {
        let workers = Workers::new(1 << 20);
        let clock = Clock::start(Duration::from_secs(2), None);
        let _all = workers.cores.acquire_many(workers.cores.available_permits() as u32).await;
        let has_run = Arc::new(AtomicBool::new(false));
        let flag = has_run.clone();
        assert_eq!(workers.run(0, &clock, move || flag.store(true, Ordering::SeqCst)).await, Err(FetchError::Busy));
        assert!(!has_run.load(Ordering::SeqCst));
    }

    #[tokio::test]
    async fn another_batch_waits_only_for_the_jobs_that_are_running() {
        let workers = Workers::new(1 << 20);
        let clock = Clock::start(Duration::from_secs(600), None);
        let (greedy, other) = (workers.with_own_queue(), workers.with_own_queue());
        let all_cores = workers.cores.acquire_many(workers.max_jobs as u32).await;
        let mut flood: Vec<_> = (0..100).map(|_| Box::pin(greedy.run(0, &clock, || ()))).collect();
        for job in &mut flood {
            assert!(job.now_or_never().is_none());
        }
        let mut late = Box::pin(other.run(0, &clock, || ()));
        assert!((&mut late).now_or_never().is_none());
        drop(all_cores);
        // The rest of the flood is never polled again, so it would keep for ever any core that it was given.
        assert_eq!(flood.remove(0).await, Ok(()));
        assert_eq!(late.await, Ok(()));
        assert_eq!(workers.cores.available_permits(), 1);
    }

    #[tokio::test]
    async fn one_callers_batches_leave_room_for_anothers_job() {
        let workers = Workers::new(1 << 20);
        let clock = Clock::start(Duration::from_secs(600), None);
        let flooder = workers.for_new_caller();
        let batches: Vec<Workers> = (0..2 * workers.max_jobs).map(|_| flooder.with_own_queue()).collect();
        let mut releases = Vec::new();
        let mut flood = Vec::new();
        for batch in &batches {
            let (release, until_dropped) = std::sync::mpsc::channel::<()>();
            let mut job = Box::pin(tokio::task::unconstrained(batch.run(0, &clock, move || until_dropped.recv())));
            assert!((&mut job).now_or_never().is_none());
            releases.push(release);
            flood.push(job);
        }
        assert_eq!(workers.for_new_caller().run(0, &clock, || ()).await, Ok(()));
    }

    #[tokio::test]
    async fn a_panic_is_an_error_and_gives_everything_back() {
        let workers = Workers::new(1 << 20);
        let cores = workers.cores.available_permits();
        let clock = Clock::start(Duration::from_secs(600), None);
        assert_eq!(workers.run(4096, &clock, || panic!("on purpose")).await, Err::<(), _>(FetchError::Internal));
        assert_eq!((workers.bytes_in_use(), workers.cores.available_permits()), (0, cores));
    }
}

//! Returns freed memory to the system. The allocator does so only while it is being used, and each thread only for
//! what it allocated itself, so an idle server would keep its peak.

use std::cell::Cell;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;

const INTERVAL: Duration = Duration::from_secs(2);

thread_local! {
    static LAST_TIME: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Gives back this thread's, unless it did so a moment ago.
pub fn give_back() {
    if LAST_TIME.get().is_none_or(|time| time.elapsed() >= INTERVAL / 2) {
        mimalloc::collect(true);
        LAST_TIME.set(Some(Instant::now()));
    }
}

/// Wakes the threads of the runtime that it runs on.
pub async fn give_back_regularly() {
    loop {
        tokio::time::sleep(INTERVAL).await;
        // A thread keeps the last task that it spawns, and wakes others for the rest.
        for _ in 0..=Handle::current().metrics().num_workers() {
            tokio::spawn(async { give_back() });
        }
    }
}

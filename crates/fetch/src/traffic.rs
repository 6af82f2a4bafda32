//! Counts the requests and bytes of one crawler check or list of pages.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::FetchError;

pub(crate) const MAX_REQUESTS: usize = 250;
pub(crate) const MAX_BYTES: usize = 64 * 1024 * 1024;

/// What has been used so far.
#[derive(Default)]
pub(crate) struct Traffic {
    requests: AtomicUsize,
    bytes: AtomicUsize,
}

impl Traffic {
    pub fn count_request(&self) -> Result<(), FetchError> {
        count(&self.requests, 1, MAX_REQUESTS)
    }

    pub fn count_bytes(&self, bytes: usize) -> Result<(), FetchError> {
        count(&self.bytes, bytes, MAX_BYTES)
    }
}

fn count(used: &AtomicUsize, amount: usize, most: usize) -> Result<(), FetchError> {
    let total = used.fetch_add(amount, Ordering::Relaxed) + amount;
    if total <= most { Ok(()) } else { Err(FetchError::TrafficLimit) }
}

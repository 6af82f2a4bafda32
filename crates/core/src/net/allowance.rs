//! Bounds the traffic that one crawler check can cause.

use std::sync::atomic::{AtomicUsize, Ordering};

use urlmeta_model::{ErrorCode, UrlError};

const MAX_REQUESTS: usize = 250;
const MAX_BYTES: usize = 64 * 1024 * 1024;

#[derive(Default)]
pub(crate) struct Allowance {
    requests: AtomicUsize,
    bytes: AtomicUsize,
}

impl Allowance {
    pub(super) fn take_request(&self) -> Result<(), UrlError> {
        take(&self.requests, 1, MAX_REQUESTS)
    }

    pub(super) fn take_bytes(&self, count: usize) -> Result<(), UrlError> {
        take(&self.bytes, count, MAX_BYTES)
    }
}

/// Like a timeout, running out is urlmeta's own limit and no fault of the site's.
fn take(spent: &AtomicUsize, amount: usize, most: usize) -> Result<(), UrlError> {
    if spent.fetch_add(amount, Ordering::Relaxed) + amount <= most {
        return Ok(());
    }
    let message = format!("The check reached its limit of {MAX_REQUESTS} requests or {} MB.", MAX_BYTES >> 20);
    Err(UrlError::new(ErrorCode::Timeout, message))
}

//! The time of day, as the rate limits and the cache keep it.

/// Milliseconds since the Unix epoch, so that several machines agree on when something ends.
pub(crate) type Millis = u64;

pub(crate) fn now() -> Millis {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}

//! Buckets in this process's memory.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use futures_util::future::{self, BoxFuture};

use super::{Bucket, Millis, Quota, Store};
use crate::client::Key;

/// When it is full, the window that is closest to its end is dropped.
const MAX_BUCKETS: usize = 100_000;

#[derive(Default)]
pub(crate) struct MemoryStore(Mutex<Buckets>);

#[derive(Default)]
struct Buckets {
    by_key: HashMap<Key, Bucket>,
    /// All windows are equally long, so this is also the order in which they end.
    oldest_first: VecDeque<Key>,
}

impl Store for MemoryStore {
    fn count(&self, key: Key, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket> {
        let Buckets { by_key, oldest_first } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(oldest) = oldest_first.front()
            && (by_key[oldest].ends_at <= now || by_key.len() == MAX_BUCKETS && !by_key.contains_key(&key))
        {
            by_key.remove(oldest);
            oldest_first.pop_front();
        }
        let fresh = Bucket { count: 0, ends_at: now + quota.window_ms };
        let bucket = by_key.entry(key).or_insert_with(|| {
            oldest_first.push_back(key);
            fresh
        });
        // A clock that was set back leaves ended windows behind open ones.
        if bucket.ends_at <= now {
            *bucket = fresh;
        }
        bucket.count += 1;
        Box::pin(future::ready(*bucket))
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const QUOTA: Quota = Quota { max: 2, window_ms: 1000 };

    fn client(number: usize) -> Key {
        Key::Client(Ipv4Addr::from(number as u32).into())
    }

    #[tokio::test]
    async fn a_window_starts_at_the_first_request_and_is_not_extended() {
        let store = MemoryStore::default();
        assert_eq!(store.count(client(1), QUOTA, 500).await, Bucket { count: 1, ends_at: 1500 });
        assert_eq!(store.count(client(2), QUOTA, 900).await, Bucket { count: 1, ends_at: 1900 });
        assert_eq!(store.count(client(1), QUOTA, 1499).await, Bucket { count: 2, ends_at: 1500 });
        assert_eq!(store.count(client(1), QUOTA, 1500).await, Bucket { count: 1, ends_at: 2500 });
    }

    #[tokio::test]
    async fn memory_is_bounded_and_given_back() {
        let store = MemoryStore::default();
        for number in 0..MAX_BUCKETS + 10 {
            store.count(client(number), QUOTA, 0).await;
        }
        assert_eq!(store.0.lock().unwrap().by_key.len(), MAX_BUCKETS);
        assert_eq!(store.count(client(10), QUOTA, 0).await.count, 2);
        store.count(client(0), QUOTA, 1000).await;
        assert_eq!(store.0.lock().unwrap().by_key.len(), 1);
    }
}

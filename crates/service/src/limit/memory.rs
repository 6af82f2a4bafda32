//! Buckets in this process's memory.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use futures_util::future::{self, BoxFuture};

use super::bucket::{Bucket, Quota, Store};
use crate::client::QuotaKey;
use crate::time::Millis;

/// When it is full, the tenth whose windows end first is dropped.
const MAX_BUCKETS: usize = 100_000;

#[derive(Default)]
pub(crate) struct MemoryStore(Mutex<HashMap<QuotaKey, Bucket>>);

impl MemoryStore {
    /// The key's last bucket, even if its window has ended.
    pub(super) fn get(&self, key: QuotaKey) -> Option<Bucket> {
        self.buckets().get(&key).copied()
    }

    /// Notes a bucket that was counted elsewhere. Answers can arrive out of order, so the furthest one is kept.
    pub(super) fn learn(&self, key: QuotaKey, bucket: Bucket) {
        let progress = |bucket: &Bucket| (bucket.ends_at, bucket.count);
        self.update(key, |known| match known {
            Some(known) if progress(&known) > progress(&bucket) => known,
            _ => bucket,
        });
    }

    fn update(&self, key: QuotaKey, change: impl FnOnce(Option<Bucket>) -> Bucket) -> Bucket {
        let mut buckets = self.buckets();
        let bucket = change(buckets.get(&key).copied());
        if buckets.len() >= MAX_BUCKETS && !buckets.contains_key(&key) {
            let mut by_end: Vec<(QuotaKey, Bucket)> = buckets.drain().collect();
            let (_, _, later) = by_end.select_nth_unstable_by_key(MAX_BUCKETS / 10, |(_, bucket)| bucket.ends_at);
            buckets.extend(later.iter().copied());
        }
        buckets.insert(key, bucket);
        bucket
    }

    fn buckets(&self) -> MutexGuard<'_, HashMap<QuotaKey, Bucket>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn count(&self, key: QuotaKey, cost: u64, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket> {
        let bucket = self.update(key, |known| match known {
            Some(open) if open.ends_at > now => Bucket { count: open.count + cost, ..open },
            _ => Bucket { count: cost, ends_at: now + quota.window_ms },
        });
        Box::pin(future::ready(bucket))
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const QUOTA: Quota = Quota { max: 2, window_ms: 1000 };

    fn client(number: usize) -> QuotaKey {
        QuotaKey::Client(Ipv4Addr::from(number as u32).into())
    }

    #[tokio::test]
    async fn a_window_starts_at_the_first_request_and_is_not_extended() {
        let store = MemoryStore::default();
        assert_eq!(store.count(client(1), 1, QUOTA, 500).await, Bucket { count: 1, ends_at: 1500 });
        assert_eq!(store.count(client(2), 1, QUOTA, 900).await, Bucket { count: 1, ends_at: 1900 });
        assert_eq!(store.count(client(1), 1, QUOTA, 1499).await, Bucket { count: 2, ends_at: 1500 });
        assert_eq!(store.count(client(1), 1, QUOTA, 1500).await, Bucket { count: 1, ends_at: 2500 });
    }

    #[tokio::test]
    async fn when_full_it_forgets_the_oldest() {
        let store = MemoryStore::default();
        for number in 0..=MAX_BUCKETS {
            store.count(client(number), 1, QUOTA, number as Millis).await;
        }
        assert!(store.buckets().len() < MAX_BUCKETS);
        assert_eq!(
            [0, MAX_BUCKETS / 2, MAX_BUCKETS].map(|number| store.get(client(number)).is_some()),
            [false, true, true]
        );
    }
}

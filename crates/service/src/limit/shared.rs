//! Buckets that several processes share through a table, with this process's memory as the cache and the fallback.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::future::BoxFuture;
use urlmeta_api::TableSettings;

use super::table::{Table, Write};
use super::{Bucket, MemoryStore, Millis, Quota, Store};
use crate::StartError;
use crate::client::Key;

const TABLE_TIMEOUT: Duration = Duration::from_secs(1);
/// After a failure the table is left alone for this long, so that an outage does not slow every request.
const PAUSE_MS: u64 = 5000;

pub(crate) struct SharedStore {
    table: Table,
    memory: MemoryStore,
    paused_until: AtomicU64,
}

impl SharedStore {
    pub async fn connect(settings: &TableSettings) -> Result<Self, StartError> {
        Ok(Self { table: Table::connect(settings).await?, memory: MemoryStore::default(), paused_until: 0.into() })
    }

    async fn count_in_table(
        &self,
        key: Key,
        cost: u64,
        quota: Quota,
        now: Millis,
        write: Write,
    ) -> Result<Bucket, String> {
        if now < self.paused_until.load(Ordering::Relaxed) {
            return Err("RestingAfterFailure".into());
        }
        let counted = tokio::time::timeout(TABLE_TIMEOUT, self.table.count(key, cost, quota, now, write)).await;
        let counted = counted.unwrap_or_else(|_| Err("Timeout".into()));
        if counted.is_err() {
            self.paused_until.store(now + PAUSE_MS, Ordering::Relaxed);
        }
        counted
    }
}

impl Store for SharedStore {
    fn count(&self, key: Key, cost: u64, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket> {
        Box::pin(async move {
            let write = match self.memory.get(key) {
                Some(ended) if ended.ends_at <= now => Write::Restart,
                // A count only grows, so the table could only agree.
                Some(spent) if spent.count >= quota.max => return Bucket { count: quota.max + 1, ..spent },
                _ => Write::Add,
            };
            match self.count_in_table(key, cost, quota, now, write).await {
                Ok(bucket) => {
                    self.memory.learn(key, bucket);
                    bucket
                }
                Err(reason) => {
                    // template.yaml turns this line into a metric.
                    tracing::warn!(
                        metric = "RateLimitFallback",
                        reason,
                        "DynamoDB is unavailable; limiting from memory"
                    );
                    self.memory.count(key, cost, quota, now).await
                }
            }
        })
    }
}

//! Buckets that several processes share through a table, with this process's memory as the cache and the fallback.

use std::time::Duration;

use aws_sdk_dynamodb::Client;
use futures_util::future::BoxFuture;
use urlmeta_api::TableSettings;

use super::bucket::{Bucket, Quota, Store};
use super::memory::MemoryStore;
use super::table::{BucketTable, WindowWrite};
use crate::client::QuotaKey;
use crate::dynamodb::Breaker;
use crate::time::Millis;

const TABLE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct SharedStore {
    table: BucketTable,
    memory: MemoryStore,
    breaker: Breaker,
}

impl SharedStore {
    pub fn new(client: Client, settings: &TableSettings) -> Self {
        Self {
            table: BucketTable::new(client, settings),
            memory: MemoryStore::default(),
            breaker: Breaker::new(TABLE_TIMEOUT),
        }
    }
}

impl Store for SharedStore {
    fn count(&self, key: QuotaKey, cost: u64, quota: Quota, now: Millis) -> BoxFuture<'_, Bucket> {
        Box::pin(async move {
            let write = match self.memory.get(key) {
                Some(ended) if ended.ends_at <= now => WindowWrite::Restart,
                // A count only grows, so the table could only agree.
                Some(spent) if spent.count >= quota.max => return Bucket { count: quota.max + 1, ..spent },
                _ => WindowWrite::Add,
            };
            match self.breaker.call(now, self.table.count(key, cost, quota, now, write)).await {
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

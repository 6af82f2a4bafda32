//! Buckets that several processes share through a table, with this process's memory as the cache and the fallback.

use std::time::Duration;

use aws_sdk_dynamodb::Client;
use futures_util::future::BoxFuture;
use urlmeta_api::TableSettings;

use super::table::{Table, Write};
use super::{Bucket, MemoryStore, Millis, Quota, Store};
use crate::client::Key;
use crate::dynamodb::Breaker;

const TABLE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct SharedStore {
    table: Table,
    memory: MemoryStore,
    breaker: Breaker,
}

impl SharedStore {
    pub fn new(client: Client, settings: &TableSettings) -> Self {
        Self {
            table: Table::new(client, settings),
            memory: MemoryStore::default(),
            breaker: Breaker::new(TABLE_TIMEOUT),
        }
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

//! The cache of `/unfurl`: memory, perhaps a table behind it, and one fetch for all who want a link at once.

mod entry;
mod table;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use moka::policy::EvictionPolicy;
use urlmeta_api::{ApiError, CacheSettings};
use urlmeta_core::{Durability, Unfurled};

pub(crate) use self::entry::{Entry, Key};
use self::table::Table;
use crate::limit::{Millis, now};

/// How long a lasting failure, a wall or an incomplete card is kept.
const BRIEF_MS: u64 = 300_000;

type Fetch = BoxFuture<'static, Arc<Entry>>;

pub(crate) struct Cache {
    ttl_ms: u64,
    memory: moka::sync::Cache<Key, Arc<Entry>>,
    table: Option<Table>,
    /// Weak, so that a fetch goes on while any caller waits for it, and stops when the last one leaves.
    fetches: Mutex<HashMap<Key, WeakShared<Fetch>>>,
}

/// Where an answer came from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Memory,
    Table,
    Fetched { reason: Miss, is_shared: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Miss {
    Absent,
    Stale,
    /// The caller wanted a fresher one.
    TooOld,
}

pub(crate) struct Found {
    pub entry: Arc<Entry>,
    pub origin: Origin,
    /// How much longer this caller may use it.
    pub life_ms: Millis,
}

impl Cache {
    pub fn new(settings: &CacheSettings, database: Option<aws_sdk_dynamodb::Client>) -> Self {
        let memory = moka::sync::Cache::builder()
            .max_capacity(settings.memory_bytes)
            .weigher(|_, entry: &Arc<Entry>| entry.bytes as u32)
            // The default policy can refuse a new entry, and a link is wanted most when it is new.
            .eviction_policy(EvictionPolicy::lru())
            .build();
        let table = database.zip(settings.table.clone()).filter(|_| settings.ttl_ms > 0);
        let table = table.map(|(database, name)| Table::new(database, name));
        Self { ttl_ms: settings.ttl_ms, memory, table, fetches: Mutex::default() }
    }

    /// `start` is called only where no entry will do and no fetch is under way.
    pub async fn get<F: Future<Output = Unfurled> + Send + 'static>(
        self: &Arc<Self>,
        key: Key,
        max_age_ms: Option<u64>,
        start: impl FnOnce() -> Result<F, ApiError>,
    ) -> Result<Found, ApiError> {
        // A shorter setting applies to what was stored under a longer one.
        let max_age_ms = max_age_ms.map_or(self.ttl_ms, |wanted| wanted.min(self.ttl_ms));
        let found = |entry: Arc<Entry>, origin| Found { life_ms: entry.life_left(max_age_ms, now()), entry, origin };
        let fresh =
            |entry: &Option<Arc<Entry>>, origin| Some(found(entry.clone()?, origin)).filter(|hit| hit.life_ms > 0);

        let mut known = self.memory.get(&key);
        if let Some(hit) = fresh(&known, Origin::Memory) {
            return Ok(hit);
        }
        let is_under_way = self.fetches().contains_key(&key);
        if !is_under_way && let Some(table) = &self.table {
            known = table.get(key).await.map(Arc::new).or(known);
            if let Some(hit) = fresh(&known, Origin::Table) {
                self.memory.insert(key, hit.entry.clone());
                return Ok(hit);
            }
        }
        let reason = match known {
            None => Miss::Absent,
            Some(entry) if entry.life_left(self.ttl_ms, now()) == 0 => Miss::Stale,
            Some(_) => Miss::TooOld,
        };

        let (fetch, is_shared) = {
            let mut fetches = self.fetches();
            // A fetch may have ended since the first look.
            if let Some(hit) = fresh(&self.memory.get(&key), Origin::Memory) {
                return Ok(hit);
            }
            match fetches.get(&key).and_then(WeakShared::upgrade) {
                Some(fetch) => (fetch, true),
                None => {
                    let fetch = self.fetch(key, start()?, reason != Miss::Absent);
                    fetches.extend(fetch.downgrade().map(|weak| (key, weak)));
                    (fetch, false)
                }
            }
        };
        Ok(found(fetch.await, Origin::Fetched { reason, is_shared }))
    }

    fn fetch(
        self: &Arc<Self>,
        key: Key,
        unfurl: impl Future<Output = Unfurled> + Send + 'static,
        replaces_one: bool,
    ) -> Shared<Fetch> {
        let listing = Listing { cache: self.clone(), key };
        let work = async move {
            let listing = listing;
            let unfurled = unfurl.await;
            listing.cache.store(key, unfurled, replaces_one).await
        };
        work.boxed().shared()
    }

    /// The table is written before anyone is answered, because Lambda freezes a function that has answered.
    async fn store(&self, key: Key, unfurled: Unfurled, replaces_one: bool) -> Arc<Entry> {
        let life_ms = match unfurled.durability {
            Durability::Lasting => self.ttl_ms,
            Durability::Brief => self.ttl_ms.min(BRIEF_MS),
            Durability::Passing | Durability::Forbidden => 0,
        };
        let fetched_at = now();
        let entry = Arc::new(Entry::new(unfurled.outcome, fetched_at, fetched_at + life_ms));
        if entry.is_kept() {
            self.memory.insert(key, entry.clone());
            if let Some(table) = &self.table {
                table.put(key, &entry).await;
            }
        } else if replaces_one && unfurled.durability == Durability::Forbidden {
            self.memory.invalidate(&key);
            if let Some(table) = &self.table {
                table.delete(key).await;
            }
        }
        entry
    }

    fn fetches(&self) -> MutexGuard<'_, HashMap<Key, WeakShared<Fetch>>> {
        self.fetches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes a fetch off the list when it ends or is given up.
struct Listing {
    cache: Arc<Cache>,
    key: Key,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.cache.fetches().remove(&self.key);
    }
}

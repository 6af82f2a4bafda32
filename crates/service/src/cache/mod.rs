//! The cache of `/unfurl`: memory, perhaps a table behind it, and one fetch for all who want a link at once.

mod entry;
mod lifetime;
mod table;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use moka::policy::EvictionPolicy;
use url::Url;
use urlmeta_api::{ApiKey, CacheSettings};
use urlmeta_core::{Inspector, UnfurlOptions, Unfurled};
use urlmeta_fetch::LinkCallers;
use urlmeta_model::ErrorReason;

use self::entry::{CardEntry, CardKey};
use self::table::CardTable;
use crate::time::{Millis, now};

type Fetch = BoxFuture<'static, FetchOutcome>;

pub(crate) struct CardCache {
    ttl_ms: u64,
    memory: moka::sync::Cache<CardKey, Arc<CardEntry>>,
    table: Option<CardTable>,
    fetches: Mutex<HashMap<CardKey, ListedFetch>>,
}

pub(crate) struct CardRequest<'a> {
    /// Each key has a cache of its own, and callers without one share another.
    pub api_key: Option<&'a ApiKey>,
    pub link: Url,
    pub options: UnfurlOptions,
    pub max_age_ms: Option<u64>,
    pub deadline: Instant,
}

pub(crate) struct CardAnswer {
    pub entry: Arc<CardEntry>,
    pub status: CacheStatus,
    /// How much longer this caller may use it.
    pub life_ms: Millis,
}

/// Where an answer came from.
#[derive(Clone, Copy)]
pub(crate) enum CacheStatus {
    Memory,
    Table,
    Fetched { reason: Miss, is_shared: bool },
}

#[derive(Clone, Copy)]
pub(crate) enum Miss {
    Absent,
    Stale,
    /// The caller wanted a fresher one.
    TooOld,
}

struct ListedFetch {
    /// Weak, so that a fetch goes on while any caller waits for it, and stops when the last one leaves.
    fetch: WeakShared<Fetch>,
    callers: LinkCallers,
    started: Instant,
}

#[derive(Clone)]
struct FetchOutcome {
    entry: Arc<CardEntry>,
    is_private: bool,
}

impl CardRequest<'_> {
    fn key(&self) -> CardKey {
        CardKey::new(self.api_key, &self.link, self.options.language.as_deref())
    }

    /// Whether what another request fetched will do for this one.
    fn can_share(&self, fetched: &FetchOutcome) -> bool {
        let reason = fetched.entry.outcome.as_ref().err().and_then(|error| error.reason);
        // The other request began earlier, and so had less time left.
        let has_timed_out = reason == Some(ErrorReason::BatchTimedOut);
        let is_for_a_stranger = fetched.is_private && self.api_key.is_none();
        !has_timed_out && !is_for_a_stranger
    }
}

impl CardCache {
    pub fn new(settings: &CacheSettings, database: Option<aws_sdk_dynamodb::Client>) -> Self {
        let memory = moka::sync::Cache::builder()
            .max_capacity(settings.memory_bytes)
            .weigher(|_, entry: &Arc<CardEntry>| entry.bytes as u32)
            // The default policy can refuse a new entry, and a link is wanted most when it is new.
            .eviction_policy(EvictionPolicy::lru())
            .build();
        let table = database.zip(settings.table.clone()).filter(|_| settings.ttl_ms > 0);
        let table = table.map(|(database, name)| CardTable::new(database, name));
        Self { ttl_ms: settings.ttl_ms, memory, table, fetches: Mutex::default() }
    }

    pub fn in_memory(&self, request: &CardRequest<'_>) -> Option<CardAnswer> {
        self.hit(request, self.memory.get(&request.key()), CacheStatus::Memory)
    }

    /// For what is not in memory.
    pub async fn get(self: &Arc<Self>, request: &CardRequest<'_>, inspector: &Inspector) -> CardAnswer {
        let key = request.key();
        let mut known = None;
        if let Some(table) = &self.table {
            known = table.get(key).await.map(Arc::new);
            if let Some(hit) = self.hit(request, known.clone(), CacheStatus::Table) {
                self.memory.insert(key, hit.entry.clone());
                return hit;
            }
        }
        let known = known.or_else(|| self.memory.get(&key));
        let reason = match &known {
            None => Miss::Absent,
            Some(entry) if entry.life_left(self.ttl_ms, now()) == 0 => Miss::Stale,
            Some(_) => Miss::TooOld,
        };

        let (fetch, mut is_shared) = {
            let mut fetches = self.fetches();
            // A fetch may have ended since the first look.
            if let Some(hit) = self.in_memory(request) {
                return hit;
            }
            if let Some(listed) = fetches.get(&key)
                && let Some(fetch) = listed.fetch.upgrade()
            {
                inspector.join(&listed.callers);
                (fetch, true)
            } else {
                let started = Instant::now();
                let (callers, fetch) = self.fetch(request, inspector, known.clone());
                let fetch = self.unlisted_at_end(key, started, fetch);
                fetches.extend(fetch.downgrade().map(|fetch| (key, ListedFetch { fetch, callers, started })));
                (fetch, false)
            }
        };
        let mut fetched = fetch.await;
        if is_shared && !request.can_share(&fetched) {
            is_shared = false;
            fetched = self.fetch(request, inspector, known).1.await;
        }
        self.answer(request, fetched.entry, CacheStatus::Fetched { reason, is_shared })
    }

    fn hit(&self, request: &CardRequest<'_>, entry: Option<Arc<CardEntry>>, status: CacheStatus) -> Option<CardAnswer> {
        Some(self.answer(request, entry?, status)).filter(|answer| answer.life_ms > 0)
    }

    fn answer(&self, request: &CardRequest<'_>, entry: Arc<CardEntry>, status: CacheStatus) -> CardAnswer {
        // A shorter setting applies to what was stored under a longer one.
        let max_age_ms = request.max_age_ms.map_or(self.ttl_ms, |wanted| wanted.min(self.ttl_ms));
        CardAnswer { life_ms: entry.life_left(max_age_ms, now()), entry, status }
    }

    fn fetch(
        self: &Arc<Self>,
        request: &CardRequest<'_>,
        inspector: &Inspector,
        known: Option<Arc<CardEntry>>,
    ) -> (LinkCallers, Fetch) {
        let (cache, key) = (self.clone(), request.key());
        let (callers, unfurling) =
            inspector.unfurl_link(request.link.clone(), request.options.clone(), Some(request.deadline));
        (callers, async move { cache.store(key, unfurling.await, known).await }.boxed())
    }

    fn unlisted_at_end(self: &Arc<Self>, key: CardKey, started: Instant, fetch: Fetch) -> Shared<Fetch> {
        let guard = UnlistOnDrop { cache: self.clone(), key, started };
        let work = async move {
            let _guard = guard;
            fetch.await
        };
        work.boxed().shared()
    }

    /// The table is written before anyone is answered, because Lambda freezes a function that has answered.
    async fn store(&self, key: CardKey, unfurled: Unfurled, known: Option<Arc<CardEntry>>) -> FetchOutcome {
        let fetched_at = now();
        let kept = known.filter(|entry| entry.life_left(self.ttl_ms, fetched_at) > 0);
        let kept_card = kept.as_ref().and_then(|entry| entry.outcome.as_ref().ok());
        let is_ignored = lifetime::says_less_than(&unfurled, kept_card);
        let life_ms = if is_ignored { 0 } else { lifetime::life_ms(&unfurled, self.ttl_ms, fetched_at) };
        let entry = Arc::new(CardEntry::new(unfurled.outcome, fetched_at, fetched_at + life_ms));
        if entry.is_kept() {
            self.memory.insert(key, entry.clone());
            if let Some(table) = &self.table {
                table.put(key, &entry).await;
            }
        } else if kept.is_some() && !is_ignored {
            self.memory.invalidate(&key);
            if let Some(table) = &self.table {
                table.delete(key).await;
            }
        }
        FetchOutcome { entry, is_private: unfurled.is_private }
    }

    fn fetches(&self) -> MutexGuard<'_, HashMap<CardKey, ListedFetch>> {
        self.fetches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes a fetch off the list when it ends or is given up, unless a later one has taken its place.
struct UnlistOnDrop {
    cache: Arc<CardCache>,
    key: CardKey,
    started: Instant,
}

impl Drop for UnlistOnDrop {
    fn drop(&mut self) {
        let mut fetches = self.cache.fetches();
        if fetches.get(&self.key).is_some_and(|listed| listed.started == self.started) {
            fetches.remove(&self.key);
        }
    }
}

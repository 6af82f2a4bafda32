//! Makes a request once, however many tasks need its answer.
//!
//! It is no moka cache, because answers hold room in the memory budget, and moka drops a value only some time after it
//! has been evicted. Each URL of a batch also makes several of these, so they must cost next to nothing.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::OnceCell;

/// Past this, all answers are forgotten, and each is fetched again when it is next needed.
const MAX_BYTES: usize = 16 << 20;
const ENTRY_BYTES: usize = 256;

pub struct SharedAnswers<V> {
    entries: Mutex<KnownAnswers<V>>,
    /// About how much memory an answer holds.
    bytes_of: fn(&V) -> usize,
}

struct KnownAnswers<V> {
    cells: HashMap<String, Arc<OnceCell<V>>>,
    bytes: usize,
}

impl<V: Clone> SharedAnswers<V> {
    pub fn new(bytes_of: fn(&V) -> usize) -> Self {
        Self { entries: Mutex::new(KnownAnswers { cells: HashMap::new(), bytes: 0 }), bytes_of }
    }

    /// If the task that is making the answer is dropped, the next one takes over.
    pub async fn get(&self, key: &str, make: impl Future<Output = V>) -> V {
        let cell = self.entries().cells.entry(key.to_owned()).or_default().clone();
        let make_and_count = async || {
            let answer = make.await;
            let mut entries = self.entries();
            entries.bytes += ENTRY_BYTES + key.len() + (self.bytes_of)(&answer);
            if entries.bytes > MAX_BYTES {
                *entries = KnownAnswers { cells: HashMap::new(), bytes: 0 };
            }
            answer
        };
        cell.get_or_init(make_and_count).await.clone()
    }

    fn entries(&self) -> MutexGuard<'_, KnownAnswers<V>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_answer_is_kept_until_there_are_too_many() {
        let answers = SharedAnswers::new(|_| MAX_BYTES / 3);
        let mut seen = Vec::new();
        for (turn, key) in ["a", "b", "a", "c", "a"].into_iter().enumerate() {
            seen.push(answers.get(key, async { turn }).await);
        }
        assert_eq!(seen, [0, 1, 0, 3, 4]);
    }
}

//! Makes a request once, however many tasks need its answer.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

pub(crate) struct OnceMap<V>(Mutex<HashMap<String, Arc<OnceCell<V>>>>);

impl<V> Default for OnceMap<V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<V: Clone> OnceMap<V> {
    /// If the task that is making the value is dropped, the next one takes over.
    pub async fn get(&self, key: &str, make: impl Future<Output = V>) -> V {
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key.to_owned()).or_default().clone();
        cell.get_or_init(|| make).await.clone()
    }
}

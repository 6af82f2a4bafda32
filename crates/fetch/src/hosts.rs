//! Limits how much goes to one host at a time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use url::Url;

/// Past this many hosts, the idle ones are forgotten.
const MAX_REMEMBERED_HOSTS: usize = 4096;

/// A host and its port. A port of its own is another server, as on a developer's machine; 80 and 443 count as one.
type Server = (String, Option<u16>);

pub struct HostSlots {
    per_host: usize,
    hosts: Mutex<HashMap<Server, Arc<Semaphore>>>,
}

/// Given back when dropped.
pub struct Slot {
    _permit: Option<OwnedSemaphorePermit>,
}

impl HostSlots {
    pub fn new(per_host: usize) -> Self {
        Self { per_host, hosts: Mutex::default() }
    }

    pub async fn take(&self, url: &Url) -> Slot {
        let semaphore = {
            let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
            if hosts.len() >= MAX_REMEMBERED_HOSTS {
                hosts.retain(|_, semaphore| Arc::strong_count(semaphore) > 1);
            }
            let host = url.host_str().unwrap_or_default().trim_end_matches('.').to_owned();
            let port = url.port().filter(|port| ![80, 443].contains(port));
            hosts.entry((host, port)).or_insert_with(|| Arc::new(Semaphore::new(self.per_host))).clone()
        };
        Slot { _permit: semaphore.acquire_owned().await.ok() }
    }
}

//! Limits how many of one call's pages are under way at one host.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use url::Url;

/// Past this many hosts, the idle ones are forgotten.
const MAX_REMEMBERED_HOSTS: usize = 4096;

/// A host and its port. A port of its own is another server, as on a developer's machine; 80 and 443 count as one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HostKey(String, Option<u16>);

impl HostKey {
    pub fn new(url: &Url) -> Self {
        let host = url.host_str().unwrap_or_default().trim_end_matches('.').to_owned();
        Self(host, url.port().filter(|port| ![80, 443].contains(port)))
    }
}

pub struct HostSlots {
    per_host: usize,
    hosts: Mutex<HashMap<HostKey, Arc<Semaphore>>>,
}

impl HostSlots {
    pub fn new(per_host: usize) -> Self {
        Self { per_host, hosts: Mutex::default() }
    }

    /// The slot is given back when dropped.
    pub async fn take(&self, url: &Url) -> Option<OwnedSemaphorePermit> {
        let semaphore = {
            let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
            if hosts.len() >= MAX_REMEMBERED_HOSTS {
                hosts.retain(|_, semaphore| Arc::strong_count(semaphore) > 1);
            }
            hosts.entry(HostKey::new(url)).or_insert_with(|| Arc::new(Semaphore::new(self.per_host))).clone()
        };
        semaphore.acquire_owned().await.ok()
    }
}

//! The icons that loaded lately. A site's pages share theirs, so it need not be requested for each.

use std::time::Duration;

use moka::sync::Cache;
use url::Url;
use urlmeta_fetch::CallerId;
use urlmeta_model::unfurl::LinkIcon;

const KNOWN_FOR: Duration = Duration::from_secs(600);
const MAX_KNOWN_BYTES: u64 = 1 << 20;
/// What an entry takes beside its two copies of the address.
const ENTRY_BYTES: usize = 256;

/// By caller too, so that none can tell which sites another has asked for.
#[derive(Clone)]
pub(crate) struct KnownIcons(Cache<(CallerId, String), LinkIcon>);

impl Default for KnownIcons {
    fn default() -> Self {
        let weigh = |_: &(CallerId, String), icon: &LinkIcon| (ENTRY_BYTES + 2 * icon.url.len()) as u32;
        Self(Cache::builder().max_capacity(MAX_KNOWN_BYTES).weigher(weigh).time_to_live(KNOWN_FOR).build())
    }
}

impl KnownIcons {
    pub fn get(&self, caller: CallerId, url: &Url) -> Option<LinkIcon> {
        self.0.get(&(caller, url.to_string()))
    }

    pub fn add(&self, caller: CallerId, icon: LinkIcon) {
        self.0.insert((caller, icon.url.clone()), icon);
    }
}

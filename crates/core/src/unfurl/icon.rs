//! Finds the first of a page's icons that loads.

use std::time::Duration;

use moka::sync::Cache;
use url::Url;
use urlmeta_model::unfurl::LinkIcon;

use super::{Found, Unfurling, is_passing};

const KNOWN_FOR: Duration = Duration::from_secs(600);
const MAX_KNOWN_BYTES: u64 = 1 << 20;
/// What an entry takes beside its two copies of the address.
const ENTRY_BYTES: usize = 256;

/// The icons that loaded lately, by address. A site's pages share theirs, so it need not be requested for each.
#[derive(Clone)]
pub(crate) struct KnownIcons(Cache<String, LinkIcon>);

impl Default for KnownIcons {
    fn default() -> Self {
        let weigh = |address: &String, _: &LinkIcon| (ENTRY_BYTES + 2 * address.len()) as u32;
        Self(Cache::builder().max_capacity(MAX_KNOWN_BYTES).weigher(weigh).time_to_live(KNOWN_FOR).build())
    }
}

impl Unfurling {
    pub(super) async fn icon(&self, candidates: &[Url]) -> Found<Option<LinkIcon>> {
        let mut is_incomplete = false;
        for url in candidates {
            if let Some(known) = self.icons.0.get(url.as_str()) {
                return Found { value: Some(known), is_incomplete };
            }
            let outcome = Box::pin(self.pipeline.image(url, self.side_clock())).await;
            is_incomplete |= outcome.error.as_ref().is_some_and(is_passing);
            if outcome.error.is_none() && outcome.check.probe.format.is_some() {
                let mut icon = LinkIcon::default();
                icon.url = url.to_string();
                (icon.width, icon.height) = outcome.check.shown_size().unzip();
                self.icons.0.insert(icon.url.clone(), icon.clone());
                return Found { value: Some(icon), is_incomplete };
            }
        }
        Found { value: None, is_incomplete }
    }
}

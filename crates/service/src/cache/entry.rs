//! What the cache holds for one link, and under which key.

use url::{Position, Url};
use urlmeta_api::ApiKey;
use urlmeta_model::UrlError;
use urlmeta_model::unfurl::LinkCard;

use crate::keys::sha256;
use crate::time::Millis;

/// What an entry takes in memory beside its texts.
const OVERHEAD_BYTES: usize = 1024;

/// A hash of whose cache it is, the link and the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CardKey(pub [u8; 32]);

impl CardKey {
    /// A fragment never reaches the site, so it makes no other card.
    pub fn new(api_key: Option<&ApiKey>, link: &Url, language: Option<&str>) -> Self {
        let owner = api_key.map(|key| hex::encode(key.sha256)).unwrap_or_default();
        let language = language.unwrap_or_default().to_ascii_lowercase();
        Self(sha256(format!("{owner}\n{}\n{language}", &link[..Position::AfterQuery]).as_bytes()))
    }
}

pub(crate) struct CardEntry {
    /// A card's `url` is empty, as each caller has written it in their own way.
    pub outcome: Result<LinkCard, UrlError>,
    pub fetched_at: Millis,
    /// No later than `fetched_at` for what is not kept.
    pub expires_at: Millis,
    /// The same for every fetch that gives the same outcome.
    pub version: [u8; 16],
    /// About how much memory it holds.
    pub bytes: usize,
}

impl CardEntry {
    pub fn new(outcome: Result<LinkCard, UrlError>, fetched_at: Millis, expires_at: Millis) -> Self {
        let mut timeless = outcome.clone();
        if let Ok(card) = &mut timeless {
            card.fetched_at.clear();
        }
        let json = serde_json::to_vec(&timeless).unwrap_or_default();
        let hash = sha256(&json);
        let version = std::array::from_fn(|index| hash[index]);
        Self { outcome, fetched_at, expires_at, version, bytes: OVERHEAD_BYTES + json.len() }
    }

    pub fn is_kept(&self) -> bool {
        self.expires_at > self.fetched_at
    }

    /// For a caller who takes nothing older than `max_age_ms`. It is 0 once it is stale.
    pub fn life_left(&self, max_age_ms: u64, now: Millis) -> Millis {
        // Another machine's clock may be ahead of this one's.
        let age = now.saturating_sub(self.fetched_at);
        self.expires_at.saturating_sub(now).min(max_age_ms.saturating_sub(age))
    }
}

//! Requests a page's oEmbed document.

use std::sync::Arc;

use url::Url;
use urlmeta_extract::oembed;
use urlmeta_fetch::{Accept, Clock, Ending, FetchError, Limits};

use super::outcomes::Oembed;
use super::setup::Pipeline;

const OEMBED_LIMITS: Limits = Limits {
    bytes: oembed::MAX_BYTES,
    kept_bytes: oembed::MAX_KEPT_BYTES,
    working_bytes: |bytes| 16 * bytes,
    accepts_stall: false,
};

impl Pipeline {
    /// `None` where the answer is no oEmbed document.
    pub async fn fetch_oembed(&self, url: &Url, mut clock: Clock) -> Result<Oembed, FetchError> {
        let body = self.client.get(url, Accept::Anything, &mut clock).await.map_err(|failed| failed.error)?.body;
        if body.length() > Some(oembed::MAX_BYTES as u64) {
            return Ok(None);
        }
        let parsing = body.parse(OEMBED_LIMITS, &clock, |content| {
            if content.ending == Ending::Whole { oembed::parse(content.bytes) } else { None }
        });
        let (document, mut room) = parsing.await?;
        room.shrink_to(oembed::MAX_KEPT_BYTES);
        Ok(document.map(|document| Arc::new((document, room))))
    }
}

//! Fetches the oEmbed document that a page links.

use serde_json::Value;
use url::Url;
use urlmeta_extract::oembed;

use super::Visit;

impl Visit<'_> {
    /// `None` for any fault: a side request never fails a result.
    pub async fn oembed(&self, url: &Url) -> Option<Value> {
        oembed::parse(&self.whole(url, oembed::MAX_BYTES).await.ok()??)
    }
}

//! Makes a page's side requests. None of them fails the result: an obstacle is evidence too.

use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::Value;
use url::Url;
use urlmeta_extract::oembed;
use urlmeta_fetch::{Accept, Clock, Ending, FetchError, Limits, Room, SharedAnswers};
use urlmeta_model::Include;
use urlmeta_rules::Evidence;

use super::{ImageOutcome, Loaded, Pipeline, REPORT_BYTES};

const OEMBED_LIMITS: Limits = Limits {
    bytes: oembed::MAX_BYTES,
    kept_bytes: oembed::MAX_KEPT_BYTES,
    working_bytes: |bytes| 16 * bytes,
    accepts_stall: false,
};

/// An oEmbed document, with the room that it takes.
pub(crate) type Oembed = Option<Arc<(Value, Room)>>;
pub(crate) type Oembeds = SharedAnswers<Oembed>;

pub(super) fn oembeds() -> Oembeds {
    SharedAnswers::new(|document| if document.is_some() { oembed::MAX_KEPT_BYTES } else { 0 })
}

impl Pipeline {
    /// Each request goes on from the time that the page has left.
    pub async fn gather(&self, page: &Loaded, clock: &Clock) -> Evidence {
        let own_image = Url::parse(&page.document.content.metadata.image).ok();
        let for_platforms = async {
            let oembed = self.oembed(page, *clock).await;
            let mut wanted = self.images_wanted(page, oembed.as_ref(), clock).await;
            wanted.retain(|url| Some(url) != own_image.as_ref());
            (oembed, self.images(&wanted, clock).await)
        };
        let for_audit = self.images(own_image.as_slice(), clock);
        let (own, (oembed, mut images), named_pages) =
            tokio::join!(for_audit, for_platforms, self.named_pages(page, clock));
        images.extend(own);
        let images = images.into_iter().map(|image| image.check).collect();
        Evidence { images, oembed, named_pages, ..Evidence::default() }
    }

    /// An oEmbed document can name images of its own.
    pub async fn images_wanted(&self, page: &Loaded, oembed: Option<&Value>, clock: &Clock) -> Vec<Url> {
        let Some(oembed) = oembed.cloned() else { return page.images_wanted.clone() };
        let document = page.document.clone();
        let platforms = self.platforms.clone();
        let job = move || urlmeta_rules::images_wanted(&document, Some(&oembed), &platforms);
        self.network.workers.run(REPORT_BYTES, &clock.resumed(), job).await.unwrap_or_default()
    }

    pub async fn images(&self, urls: &[Url], clock: &Clock) -> Vec<ImageOutcome> {
        if !self.options.probe_image {
            return Vec::new();
        }
        let mut requests = Vec::new();
        for url in urls {
            requests.push(self.images.get(url.as_str(), Box::pin(self.image(url, *clock))));
        }
        join_all(requests).await
    }

    /// `None` for any fault.
    pub async fn oembed(&self, page: &Loaded, clock: Clock) -> Option<Value> {
        let url = page.document.content.oembed_url.as_ref()?;
        if !self.options.needs_verdicts() && !self.options.includes(Include::Details) {
            return None;
        }
        let fetch = async { self.fetch_oembed(url, clock).await.ok().flatten() };
        let document = self.oembeds.get(url.as_str(), Box::pin(fetch)).await?;
        Some(document.0.clone())
    }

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

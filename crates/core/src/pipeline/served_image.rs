//! Checks an image that a build folder has no file for, because its host or a function makes it.

use url::Url;
use urlmeta_fetch::{Clock, FetchError, ServedImage};
use urlmeta_rules::ImageCheck;

use super::outcomes::ImageOutcome;
use super::setup::{Pipeline, UnpublishedSite};

impl Pipeline {
    /// The image that will be at `url` once the site is published.
    pub(super) async fn published_image(&self, url: &Url, clock: Clock) -> ImageOutcome {
        let Some(build) = &self.build else { return self.image(url, clock).await };
        match build.folder.served_image(url) {
            None => self.image(url, clock).await,
            Some(ServedImage::FromSource { source, has_options }) if build.folder.served_image(&source).is_none() => {
                self.image_from_source(url, &source, has_options, clock).await
            }
            Some(_) => self.image_from_site(url, build, clock).await,
        }
    }

    async fn image_from_source(&self, url: &Url, source: &Url, has_options: bool, clock: Clock) -> ImageOutcome {
        let mut outcome = self.image(source, clock).await;
        let probe = &mut outcome.check.probe;
        probe.url = url.to_string();
        if let Some(error) = &mut probe.error {
            *error = format!("The host makes it from {source}, which does not load. {error}");
        } else if has_options && probe.unchecked.is_none() {
            let reason =
                format!("The host makes it from {source}, which is there. Its own size and weight are not known.");
            outcome.check = ImageCheck::unchecked(url, &reason);
        }
        outcome
    }

    async fn image_from_site(&self, url: &Url, build: &UnpublishedSite, clock: Clock) -> ImageOutcome {
        let mut pipeline = self.clone();
        pipeline.client.fetcher = build.published.clone();
        let mut outcome = pipeline.image(url, clock).await;
        let is_unasked = |error: &FetchError| error.is_silence() || *error == FetchError::Offline;
        if outcome.error.as_ref().is_some_and(is_unasked) {
            let reason = "The folder has no file for it. A function may serve it, and the site could not be asked.";
            outcome.check = ImageCheck::unchecked(url, reason);
        }
        outcome
    }
}

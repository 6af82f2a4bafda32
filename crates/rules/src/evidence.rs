//! What the side requests for a page showed, and which of them the rules want.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::Value;
use url::Url;
use urlmeta_model::{Details, ImageFormat, ImageInfo, Probe, Verdicts};

use crate::Document;
use crate::canonical::NamedPage;
use crate::platforms::{Judge, Obstacle, Platform, Resource};

/// What requesting one image showed.
#[derive(Clone, Debug, Default)]
pub struct ImageCheck {
    pub probe: Probe,
    /// Its whole weight, where that is known.
    pub bytes: Option<u64>,
    /// How long the site took to send what was read, redirects included.
    pub time: Duration,
    /// Whether it was read from disk, and so has no headers.
    pub is_from_folder: bool,
    /// Whether a server sent it without a `Content-Length`.
    pub lacks_length: bool,
    /// Whether it is shown on its side, with the probe's width and height changing places.
    pub is_rotated: bool,
    /// Where the file was found. Noted only where images are read whole.
    pub redirected_to: Option<String>,
    /// After how many bytes it broke off. Known only where images are read whole.
    pub ends_early_at: Option<u64>,
}

impl ImageCheck {
    pub(crate) fn format(&self) -> Option<ImageFormat> {
        ImageFormat::from_name(self.probe.format.as_deref()?)
    }

    /// Its width and height as a browser shows it.
    pub fn shown_size(&self) -> Option<(u32, u32)> {
        let (width, height) = self.probe.width.zip(self.probe.height)?;
        Some(if self.is_rotated { (height, width) } else { (width, height) })
    }

    pub(crate) fn info(&self) -> ImageInfo {
        ImageInfo {
            status: self.probe.status,
            content_type: self.probe.content_type.clone(),
            width: self.probe.width,
            height: self.probe.height,
            bytes: self.bytes,
        }
    }
}

#[derive(Clone, Default)]
pub struct Evidence {
    pub images: Vec<ImageCheck>,
    pub oembed: Option<Value>,
    /// What is at the addresses in og:url and the canonical link.
    pub named_pages: Vec<NamedPage>,
    /// When the page is judged. The rules have no clock of their own.
    pub now: Timestamp,
    /// What stands in the way of each platform's crawler, by the platform's id.
    pub obstacles: Vec<(&'static str, Resource, Obstacle)>,
    /// From requests made as the crawlers. They are used in place of judging the page.
    pub verdicts: Option<Verdicts>,
}

impl Evidence {
    pub(crate) fn obstacles_for(&self, platform: &Platform) -> Vec<(Resource, Obstacle)> {
        let own = self.obstacles.iter().filter(|(id, ..)| *id == platform.id);
        own.map(|(_, resource, obstacle)| (*resource, obstacle.clone())).collect()
    }
}

/// The distinct images that these platforms would request.
pub fn images_wanted(document: &Document, oembed: Option<&Value>, platforms: &[&Platform]) -> Vec<Url> {
    let mut urls = Vec::new();
    if platforms.is_empty() {
        return urls;
    }
    let judge = Judge::with_oembed(&document.details, &document.content.tags, oembed);
    for url in platforms.iter().flat_map(|platform| judge.image_urls(platform)) {
        if !urls.contains(&url) {
            urls.push(url);
        }
    }
    urls
}

/// The page's details, with the oEmbed document, the probes and the measured sizes filled in.
pub fn details_with(document: &Document, evidence: &Evidence) -> Details {
    let mut details = document.details.clone();
    add_to_details(&mut details, evidence);
    details
}

pub(crate) fn add_to_details(details: &mut Details, evidence: &Evidence) {
    details.oembed.clone_from(&evidence.oembed);
    details.probes = evidence.images.iter().map(|image| image.probe.clone()).collect();
    // Sorted, so that a result does not depend on which image answered first.
    details.probes.sort_by(|one, other| one.url.cmp(&other.url));
    details.probes.dedup_by(|one, other| one.url == other.url);
    if let Some(extras) = &mut details.particulars.extras {
        let without_length = evidence.images.iter().filter(|image| image.lacks_length);
        extras.images_without_length = without_length.map(|image| image.probe.url.clone()).collect();
        extras.images_without_length.sort();
    }
    for image in &mut details.images {
        if let Some(probe) = details.probes.iter().find(|probe| probe.url == image.url) {
            image.width = image.width.or(probe.width);
            image.height = image.height.or(probe.height);
        }
    }
}

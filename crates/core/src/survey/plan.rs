//! What a survey is to read, and how.

use url::Url;
use urlmeta_extract::sitemap::Sitemap;
use urlmeta_fetch::{BuildFolder, PreviewHosts};

/// Where a site's answers come from.
#[derive(Clone)]
pub struct Source {
    /// The target, at the address that it has once it is published. Its origin gets the configured headers.
    pub url: Url,
    pub folder: Option<BuildFolder>,
    pub stand_in: Option<PreviewHosts>,
}

impl Source {
    pub(super) fn published(&self, url: Url) -> Url {
        match &self.stand_in {
            Some(hosts) => hosts.published(url),
            None => url,
        }
    }
}

/// A sitemap from a file, which lists the pages in place of the source's folder or address.
pub struct SavedSitemap {
    pub name: String,
    pub sitemap: Sitemap,
}

/// Which pages of a live site are requested as the platforms' crawlers too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CrawlerCheck {
    Never,
    /// The first, and one of each kind whose faults could depend on who asks.
    Samples,
    EveryPage,
}

pub struct Plan {
    pub max_pages: usize,
    pub obeys_robots: bool,
    pub crawler_check: CrawlerCheck,
    pub language: Option<String>,
    /// Empty for the default ones.
    pub platforms: Vec<urlmeta_model::PlatformChoice>,
    pub admits: Box<dyn Fn(&Url) -> bool>,
}

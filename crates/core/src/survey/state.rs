//! What the steps of a survey share.

use std::sync::Arc;

use url::Url;

use super::event::{Event, FoundIn};
use super::frontier::Frontier;
use super::plan::{Plan, Source};
use super::reader::SiteReader;
use super::scope::SiteFolder;

pub(super) struct Survey<'a> {
    pub source: &'a Source,
    pub plan: &'a Plan,
    pub reader: Arc<SiteReader>,
    pub frontier: Frontier<'a>,
    pub report: &'a mut dyn FnMut(Event),
    /// `None` where the target is a sitemap, all of whose pages count.
    pub scope: Option<SiteFolder>,
    pub follows_links: bool,
    pub pages: usize,
}

impl Survey<'_> {
    pub fn offer(&mut self, url: Url, found_in: Option<FoundIn>) {
        if let Some(skip) = self.frontier.offer(url, found_in) {
            (self.report)(Event::Skipped(skip));
        }
    }

    pub fn note(&mut self, text: impl Into<String>) {
        (self.report)(Event::Note(text.into()));
    }
}

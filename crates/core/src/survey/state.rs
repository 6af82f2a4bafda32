//! What the steps of a survey share.

use std::sync::Arc;

use url::Url;

use super::event::{Event, Lead};
use super::frontier::Frontier;
use super::plan::{Plan, Source};
use super::reader::Reader;
use super::scope::Scope;

pub(super) struct Survey<'a> {
    pub source: &'a Source,
    pub plan: &'a Plan,
    pub reader: Arc<Reader>,
    pub frontier: Frontier<'a>,
    pub report: &'a mut dyn FnMut(Event),
    /// `None` where the target is a sitemap, all of whose pages count.
    pub scope: Option<Scope>,
    pub follows_links: bool,
    pub pages: usize,
}

impl Survey<'_> {
    pub fn offer(&mut self, url: Url, lead: Option<Lead>) {
        if let Some(skip) = self.frontier.offer(url, lead) {
            (self.report)(Event::Skipped(skip));
        }
    }

    pub fn note(&mut self, text: impl Into<String>) {
        (self.report)(Event::Note(text.into()));
    }
}

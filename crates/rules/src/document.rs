//! A page as the rules see it: what it declares, and how it was served.

use std::time::Duration;

use urlmeta_extract::Html;
use urlmeta_model::{Decoder, Details, Extras, Redirect, bot_protection};

use crate::platforms::Platform;
use crate::robots;

/// A challenge explains itself in a few sentences; an article that shares its title goes on.
const CHALLENGE_TEXT_BYTES: usize = 1000;
/// Less text than this is a loading notice, not content.
const SHELL_TEXT_BYTES: usize = 100;

/// How a page was served.
#[derive(Clone, Debug, Default)]
pub struct Delivery {
    pub redirects: Vec<Redirect>,
    /// Whether one of them had a relative `Location`.
    pub has_relative_redirect: bool,
    pub status: u16,
    /// Without parameters; empty for a file, or where the server named none.
    pub content_type: String,
    /// Whether a server named no type. A file has none either, but its server will name one.
    pub is_content_type_missing: bool,
    /// Its whole weight, where the server stated that.
    pub bytes: Option<u64>,
    /// The day on which it was read, in UTC, as `2026-01-31`.
    pub day: String,
    pub is_attachment: bool,
    /// The value of each `X-Robots-Tag`.
    pub robots_headers: Vec<String>,
    pub has_bot_protection_header: bool,
    pub cut: Option<Cut>,
    /// How long the site took to send it, redirects included.
    pub time: Duration,
}

/// Why only the start of a page was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// It reached the limit of this many bytes.
    AtSize(usize),
    /// The body stopped arriving.
    Stalled,
}

pub struct Document {
    pub content: urlmeta_extract::Document,
    pub delivery: Delivery,
    /// Both, as the API shows them.
    pub details: Details,
}

impl Document {
    /// Also records the delivery in `details`, for the platforms' rules.
    pub fn new(content: urlmeta_extract::Document, delivery: Delivery) -> Self {
        let mut details = crate::details::from_content(&content);
        details.redirects.clone_from(&delivery.redirects);
        let response = &mut details.response;
        response.status = delivery.status;
        response.content_type.clone_from(&delivery.content_type);
        response.attachment = delivery.is_attachment;
        response.robots = robots::directives(&content.observations.robots, &delivery.robots_headers);
        let particulars = &mut details.particulars;
        particulars.content_type_missing = delivery.is_content_type_missing;
        particulars.page_bytes = delivery.bytes;
        particulars.robots_headers.clone_from(&delivery.robots_headers);
        particulars.unavailable_since =
            robots::unavailable_since(&content.observations.robots, &delivery.robots_headers, &delivery.day);
        Self { content, delivery, details }
    }

    /// Whether it has next to no content but what its scripts will add.
    pub fn is_shell(&self) -> bool {
        let seen = &self.content.observations;
        seen.text_bytes < SHELL_TEXT_BYTES && !seen.scripts.is_empty()
    }

    /// Goes on as if no `X-Robots-Tag` had said `noindex`. Returns whether one did.
    pub fn drop_noindex_header(&mut self) -> bool {
        let headers = &mut self.delivery.robots_headers;
        if !headers.iter().any(|value| robots::forbids_indexing(value)) {
            return false;
        }
        headers.retain(|value| !robots::forbids_indexing(value));
        let details = &mut self.details;
        details.response.robots = robots::directives(&self.content.observations.robots, headers);
        details.particulars.robots_headers.clone_from(headers);
        true
    }

    /// Adds what the opt-in platforms among these need. `page` is what the content was read from.
    pub fn add_extras(&mut self, page: Html<'_>, platforms: &[&Platform]) {
        let mut decoders: Vec<Decoder> = platforms.iter().filter_map(|platform| platform.decoder()).collect();
        decoders.sort();
        decoders.dedup();
        self.content.add_readings(page, &decoders);
        let mut extras = Extras::default();
        extras.readings.clone_from(&self.content.readings);
        extras.relative_redirect = self.delivery.has_relative_redirect;
        self.details.particulars.extras = Some(Box::new(extras));
    }

    /// Whether bot protection answered in place of the page.
    pub fn is_bot_challenge(&self) -> bool {
        if self.delivery.has_bot_protection_header {
            return true;
        }
        let seen = &self.content.observations;
        if seen.has_preview_tags || seen.text_bytes >= CHALLENGE_TEXT_BYTES {
            return false;
        }
        bot_protection::is_title(&self.content.metadata.title)
            || seen.scripts.iter().any(|script| bot_protection::names_script(script))
    }
}

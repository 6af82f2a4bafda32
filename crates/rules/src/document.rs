//! A page as the rules see it: what it declares, and how it was served.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use urlmeta_extract::{Depth, Html};
use urlmeta_model::{Decoder, Redirect, bot_protection};

use crate::platforms::Platform;
use crate::robots;

/// A challenge explains itself in a few sentences; an article that shares its title goes on.
const CHALLENGE_TEXT_BYTES: usize = 1000;
/// Less text than this is a loading notice, not content.
const SHELL_TEXT_BYTES: usize = 100;

/// How a page was served.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cut {
    /// It reached the limit of this many bytes.
    AtSize(usize),
    /// The body stopped arriving.
    Stalled,
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub content: urlmeta_extract::Document,
    pub delivery: Delivery,
}

impl Document {
    /// `platforms` are those that will judge it, as some read a page in an encoding of their own choice.
    pub fn read(page: Html<'_>, delivery: Delivery, depth: Depth, platforms: &[&Platform]) -> Self {
        let mut content = urlmeta_extract::read(page, depth);
        let mut decoders: Vec<Decoder> = platforms.iter().filter_map(|platform| platform.decoder()).collect();
        decoders.sort();
        decoders.dedup();
        if !decoders.is_empty() {
            content.add_readings(page, &decoders);
        }
        Self { content, delivery }
    }

    /// What its robots meta tags and `X-Robots-Tag` ask of search engines, in lower case.
    pub(crate) fn robots_directives(&self) -> Vec<String> {
        robots::directives(&self.content.observations.robots, &self.delivery.robots_headers)
    }

    /// The day of an `unavailable_after` directive that has passed.
    pub(crate) fn unavailable_since(&self) -> Option<String> {
        robots::unavailable_since(&self.content.observations.robots, &self.delivery.robots_headers, &self.delivery.day)
    }

    /// Whether it has next to no content but what its scripts will add.
    pub fn is_shell(&self) -> bool {
        let seen = &self.content.observations;
        seen.text_bytes < SHELL_TEXT_BYTES && !seen.scripts.is_empty() && !seen.has_heading_and_text()
    }

    /// Goes on as if no `X-Robots-Tag` had said `noindex`. Returns whether one did.
    pub fn drop_noindex_header(&mut self) -> bool {
        let headers = &mut self.delivery.robots_headers;
        if !headers.iter().any(|value| robots::forbids_indexing(value)) {
            return false;
        }
        headers.retain(|value| !robots::forbids_indexing(value));
        true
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

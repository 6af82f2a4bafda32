//! What one platform shows for a link.

use std::collections::BTreeMap;

use urlmeta_model::{Card, Crawl};

use crate::diagnostic::Diagnostic;
use crate::platforms::Platform;

#[derive(Clone)]
pub struct Preview {
    pub platform: &'static Platform,
    pub card: Card,
    pub title: String,
    pub description: String,
    /// Empty where the card has no picture.
    pub image: String,
    pub site_name: String,
    /// The card's accent, where the platform takes one from the page.
    pub color: String,
    /// Where each part of the card came from.
    pub origins: BTreeMap<String, String>,
    pub notes: Vec<String>,
    pub crawl: Option<Crawl>,
    pub(crate) shown: Sight,
    /// Whether the card is that of the page which this one names as its own.
    pub(crate) is_of_named_page: bool,
}

/// Which page the platform gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    /// The one that urlmeta got: its crawler got the same, was turned away, or was not sent.
    Assumed,
    /// Something else, such as a page that is prerendered for it.
    Visited,
}

pub(crate) struct Judged {
    pub preview: Preview,
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
}

impl Preview {
    pub(super) fn bare_link(platform: &'static Platform) -> Self {
        Self {
            platform,
            card: Card::None,
            title: String::new(),
            description: String::new(),
            image: String::new(),
            site_name: String::new(),
            color: String::new(),
            origins: BTreeMap::new(),
            notes: Vec::new(),
            crawl: None,
            shown: Sight::Assumed,
            is_of_named_page: false,
        }
    }
}

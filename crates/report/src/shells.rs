//! Tells one single-page shell that answers many routes from pages that only share a card.

use std::collections::{HashMap, HashSet};

use url::Url;

use crate::canonical_home::route;
use crate::duplicates::SharedCard;
use crate::page_report::PageReport;
use crate::site::{PageId, Site};

/// Two routes that name one address can be a page and its alias.
const MIN_ROUTES_OF_ONE_ADDRESS: usize = 3;

#[derive(Default)]
pub(crate) struct SharedShells {
    suspects: HashMap<PageId, ShellSign>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ShellSign {
    /// It has next to no content until its scripts run.
    Empty,
    /// It has this many bytes of text, and names its own address or a folder above it. A prerendered first page that
    /// a host falls back on does so on every route, while variants of a product differ in their text.
    SameText(usize),
}

impl SharedShells {
    pub fn add(&mut self, id: PageId, page: &PageReport) {
        let is_below = |named: Url| format!("{}/", route(&page.url)).starts_with(&format!("{}/", route(&named)));
        if page.is_shell {
            self.suspects.insert(id, ShellSign::Empty);
        } else if Url::parse(&page.metadata.canonical_url).is_ok_and(is_below) {
            self.suspects.insert(id, ShellSign::SameText(page.text_bytes));
        }
    }

    pub fn is_empty_shell(&self, id: PageId) -> bool {
        self.suspects.get(&id) == Some(&ShellSign::Empty)
    }

    /// Whether the pages that have this card are all one shell.
    pub fn explain(&self, card: &SharedCard, site: &Site) -> bool {
        let Some(sign) = card.pages.first().and_then(|id| self.suspects.get(id)) else { return false };
        if card.pages.iter().any(|id| self.suspects.get(id) != Some(sign)) {
            return false;
        }
        let urls = card.pages.iter().filter_map(|&id| Url::parse(site.name(id)).ok());
        let routes: HashSet<String> = urls.map(|url| route(&url).to_owned()).collect();
        if card.has_different_pages {
            *sign == ShellSign::Empty && routes.len() > 1
        } else {
            routes.len() >= MIN_ROUTES_OF_ONE_ADDRESS
        }
    }
}

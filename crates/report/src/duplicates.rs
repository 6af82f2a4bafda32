//! Finds different pages that would show one card.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use url::Url;
use urlmeta_model::text::excerpt;

use crate::canonical_home;
use crate::page_report::PageReport;
use crate::site::PageId;

/// Keeps hashes in place of text, so that a large site fits in memory.
#[derive(Default)]
pub struct Duplicates {
    hasher: RandomState,
    /// The place in `cards` of each hash of a title, description and image.
    places: HashMap<u64, usize>,
    cards: Vec<SharedCard>,
}

pub struct SharedCard {
    /// Shortened for a message.
    pub title: String,
    pub pages: Vec<PageId>,
    /// A hash of the address that the first page says it is.
    first_identity: u64,
    /// Whether they say that they are different pages.
    pub has_different_pages: bool,
}

impl Duplicates {
    /// Returns how many pages now have its card.
    pub fn add(&mut self, id: PageId, page: &PageReport, home: &Url) -> usize {
        let fields = &page.metadata;
        let parts = [&fields.title, &fields.description, &fields.image];
        if parts.iter().all(|part| part.is_empty()) {
            return 0;
        }
        let identity = self.hasher.hash_one(identity(page, home));
        let place = *self.places.entry(self.hasher.hash_one(parts)).or_insert(self.cards.len());
        if let Some(card) = self.cards.get_mut(place) {
            card.pages.push(id);
            card.has_different_pages |= identity != card.first_identity;
        } else {
            let title = excerpt(&fields.title, 60);
            self.cards.push(SharedCard {
                title,
                pages: vec![id],
                first_identity: identity,
                has_different_pages: false,
            });
        }
        self.cards[place].pages.len()
    }

    /// The cards that several pages have, in the order that they were first seen.
    pub(crate) fn into_repeated(self) -> impl Iterator<Item = SharedCard> {
        self.cards.into_iter().filter(|card| card.pages.len() > 1)
    }
}

/// Two addresses of one page rightly share its card. But a page that names the home page is not believed.
fn identity(page: &PageReport, home: &Url) -> String {
    match Url::parse(&page.metadata.canonical_url) {
        Ok(named) if canonical_home::tag_naming_home(page, home).is_none() => canonical_home::own_address(&named),
        _ => canonical_home::own_address(&page.url),
    }
}

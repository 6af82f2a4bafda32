//! The faults that show only across pages.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use url::Url;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Level, Page};

use super::causes::{CANONICAL_HOME, DUPLICATE_CARD};
use super::problems::Problem;
use super::tally::PageId;

struct Card {
    title: String,
    /// Each page that shows it, and a hash of the address that the page says it is.
    pages: Vec<(PageId, u64)>,
}

#[derive(Default)]
pub struct WholeSite {
    hasher: RandomState,
    cards: HashMap<u64, Card>,
    /// With the tag that does so.
    pointing_home: Vec<(PageId, &'static str)>,
}

impl WholeSite {
    pub fn add(&mut self, id: PageId, page: &Page, url: &Url, home: &Url) {
        let is_home = |other: &Url| {
            let path = other.path().trim_end_matches("index.html").trim_end_matches('/');
            other.query().is_none() && (path.is_empty() || path == home.path().trim_end_matches('/'))
        };
        let mut own = url.clone();
        own.set_path(first_of_series(url.path()));
        let is_at_home = is_home(&own) || is_home(&own.join(own.path()).unwrap_or_else(|_| own.clone()));
        let tags = page.details.iter().flat_map(|details| &details.tags);
        let names_home = |key: &&str| {
            let tag = tags.clone().find(|tag| tag.key.eq_ignore_ascii_case(key) && !tag.value.is_empty());
            tag.and_then(|tag| url.join(&tag.value).ok()).is_some_and(|named| is_home(&named))
        };
        let culprit = ["og:url", "canonical"].into_iter().filter(|_| !is_at_home).find(names_home);
        self.pointing_home.extend(culprit.map(|key| (id, key)));

        // Two addresses of one page rightly share its card.
        let fields = &page.metadata;
        let identity = Some(fields.canonical_url.as_str()).filter(|named| !named.is_empty() && culprit.is_none());
        let card = [&fields.title, &fields.description, &fields.image];
        if card.iter().any(|part| !part.is_empty()) {
            let new = || Card { title: excerpt(&fields.title, 60), pages: Vec::with_capacity(1) };
            let identity = self.hasher.hash_one(identity.unwrap_or(own.as_str()));
            self.cards.entry(self.hasher.hash_one(card)).or_insert_with(new).pages.push((id, identity));
        }
    }

    pub fn problems(self) -> impl Iterator<Item = (PageId, Problem)> {
        let shared =
            self.cards.into_values().filter(|card| card.pages.iter().any(|(_, identity)| *identity != card.pages[0].1));
        let duplicates = shared.flat_map(|Card { title, pages }| {
            let message = format!("{} pages show the same title, description and image: \"{title}\".", pages.len());
            pages
                .into_iter()
                .map(move |(id, _)| (id, Problem::new(Level::Warning, DUPLICATE_CARD, "page", message.clone())))
        });
        // One page can be a true copy of the home page. Several are a template's fault.
        let is_pattern = self.pointing_home.len() > 1;
        let pointing_home = self.pointing_home.into_iter().filter(move |_| is_pattern).map(|(id, key)| {
            let message = format!("Its {key} is the home page, so shares and search results count for that page.");
            (id, Problem::new(Level::Error, CANONICAL_HOME, "page", message))
        });
        duplicates.chain(pointing_home)
    }
}

/// `/blog/` from `/blog/page/2/`: the later pages of a list are that list.
fn first_of_series(path: &str) -> &str {
    let numbered = path.trim_end_matches('/').rsplit_once("/page/").filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(path, |(list, _)| &path[..=list.len()])
}

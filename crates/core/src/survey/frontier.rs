//! The pages that are still to be read, each once.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

use url::{Position, Url};

use super::event::{FoundIn, Skip};
use super::non_pages;
use super::plan::Plan;
use super::scope::SiteFolder;

/// Some addresses turn out to be no page, so more than the page limit are taken on.
const SPARE: usize = 1000;
/// Of the addresses that are waiting.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// Of excluded addresses too, so that each is counted once.
const MAX_REMEMBERED: usize = 2_000_000;

pub(super) struct Frontier<'a> {
    plan: &'a Plan,
    waiting: VecDeque<(Url, Option<FoundIn>)>,
    waiting_bytes: usize,
    /// Hashes, as the addresses themselves would be most of a large survey's memory.
    seen: HashSet<u64>,
    reached: HashSet<u64>,
    listed: HashSet<u64>,
    hasher: RandomState,
    /// The deepest folder that holds every page offered on the first one's site.
    extent: Option<SiteFolder>,
    room: usize,
    has_overflowed: bool,
}

impl<'a> Frontier<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            seen: HashSet::new(),
            reached: HashSet::new(),
            listed: HashSet::new(),
            hasher: RandomState::new(),
            extent: None,
            room: 2 * plan.max_pages + SPARE,
            has_overflowed: false,
        }
    }

    /// Returns why a new address is left out.
    pub fn offer(&mut self, mut url: Url, found_in: Option<FoundIn>) -> Option<Skip> {
        url.set_fragment(None);
        self.has_overflowed |= self.seen.len() == MAX_REMEMBERED;
        if self.has_overflowed || !self.mark_seen(&url) {
            return None;
        }
        if non_pages::is_no_page(&url) {
            return Some(Skip::NotAPage);
        }
        match &mut self.extent {
            Some(extent) => extent.widen_to(&url),
            None => self.extent = url.join(".").ok().map(|folder| SiteFolder { folder }),
        }
        if !(self.plan.admits)(&url) {
            return Some(Skip::Excluded);
        }
        if self.room == 0 || self.waiting_bytes >= MAX_WAITING_BYTES {
            self.has_overflowed = true;
        } else {
            self.room -= 1;
            self.waiting_bytes += url.as_str().len();
            self.waiting.push_back((url, found_in));
        }
        None
    }

    /// Notes where a request ended. Returns why that page is not to be reported.
    pub fn arrive(&mut self, url: &Url) -> Option<Skip> {
        self.mark_seen(url);
        if !self.reached.insert(self.hash(url)) {
            return Some(Skip::Elsewhere);
        }
        (!(self.plan.admits)(url)).then_some(Skip::Excluded)
    }

    /// False if it had been seen.
    pub fn mark_seen(&mut self, url: &Url) -> bool {
        self.seen.insert(self.hash(url))
    }

    /// Notes that a sitemap lists it.
    pub fn mark_listed(&mut self, url: &Url) {
        if self.listed.len() < MAX_REMEMBERED {
            self.listed.insert(self.hash_of_route(url));
        }
    }

    pub fn is_listed(&self, url: &Url) -> bool {
        self.listed.contains(&self.hash_of_route(url))
    }

    /// Takes out an address that has been read already. False if it was not waiting.
    pub fn withdraw(&mut self, url: &Url) -> bool {
        let index = self.waiting.iter().position(|(waiting, _)| waiting == url);
        index.and_then(|index| self.waiting.remove(index)).is_some()
    }

    pub fn next(&mut self) -> Option<(Url, Option<FoundIn>)> {
        let (url, found_in) = self.waiting.pop_front()?;
        self.waiting_bytes -= url.as_str().len();
        Some((url, found_in))
    }

    pub fn extent(&self) -> Option<&SiteFolder> {
        self.extent.as_ref()
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn has_seen_any(&self) -> bool {
        !self.seen.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.has_overflowed
    }

    pub fn has_more(&self) -> bool {
        self.has_overflowed || !self.waiting.is_empty()
    }

    /// The same for each way in which a host may spell the address of one file.
    fn hash_of_route(&self, url: &Url) -> u64 {
        let route = url.path().trim_end_matches("index.html").trim_end_matches(".html").trim_end_matches('/');
        self.hasher.hash_one((route, url.query()))
    }

    fn hash(&self, url: &Url) -> u64 {
        self.hasher.hash_one(&url[..Position::AfterQuery])
    }
}

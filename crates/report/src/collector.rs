//! Groups the problems of many pages by cause, keeping little of each page.

use std::collections::BTreeMap;

use url::Url;
use urlmeta_model::{Page, UrlError};
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::registry::page::canonical_elsewhere;
use urlmeta_rules::registry::site::{CANONICAL_HOME, DUPLICATE_CARD, PAGE_UNREACHABLE, SITEMAP_BROKEN};

use crate::canonical_home;
use crate::duplicates::Duplicates;
use crate::ignore::Ignore;
use crate::problems::{self, Cause, Problem};

const MAX_EXAMPLES: usize = 3;

/// An index into [`Site::names`].
pub(crate) type PageId = u32;

/// All that was found on a site.
#[derive(Default)]
pub struct Site {
    /// Those that could not be read count too.
    pub pages: usize,
    pub failed: usize,
    pub(crate) skipped: usize,
    pub(crate) ignored: usize,
    /// The address of each page, or the name of a sitemap.
    pub(crate) names: Vec<String>,
    pub(crate) groups: BTreeMap<Cause, Group>,
    pub(crate) scores: Vec<(u8, PageId)>,
}

/// The pages that have one cause.
#[derive(Default)]
pub(crate) struct Group {
    pub pages: Vec<PageId>,
    pub platforms: Vec<&'static str>,
    /// The first few pages by address, so that a report does not depend on which answered first.
    pub examples: BTreeMap<String, Example>,
}

pub(crate) struct Example {
    pub problem: Problem,
    /// The page's tags to add.
    pub snippet: String,
}

impl Site {
    /// The name and message of one problem. Where no page was read, it says why.
    pub fn first_problem(&self) -> Option<(&str, &str)> {
        let (name, example) = self.groups.values().flat_map(|group| &group.examples).next()?;
        Some((name, &example.problem.message))
    }

    pub(crate) fn name(&self, id: PageId) -> &str {
        &self.names[id as usize]
    }
}

/// Takes a site's pages one at a time, in any order.
pub struct Collector {
    home: Url,
    platforms: Vec<&'static Platform>,
    min_score: Option<u8>,
    ignores: Vec<Ignore>,
    duplicates: Duplicates<PageId>,
    /// With the tag that does so.
    pages_naming_home: Vec<(PageId, &'static str)>,
    /// A page's `canonical-elsewhere`, which `canonical-home` replaces if another page names the home page too.
    held_back: Option<(PageId, Problem)>,
    site: Site,
}

impl Collector {
    /// `chosen` is empty for every platform.
    pub fn new(home: Url, chosen: &[&Platform], min_score: Option<u8>, ignores: Vec<Ignore>) -> Self {
        Self {
            home,
            platforms: platforms::chosen_or_all(chosen),
            min_score,
            ignores,
            duplicates: Duplicates::default(),
            pages_naming_home: Vec::new(),
            held_back: None,
            site: Site::default(),
        }
    }

    /// How many pages have been added, failures included.
    pub fn pages(&self) -> usize {
        self.site.pages
    }

    pub fn add_page(&mut self, page: &Page) {
        let Ok(url) = Url::parse(&page.final_url) else { return };
        let id = self.new_id(&page.final_url);
        let snippet = page.fix.as_deref().unwrap_or_default();
        self.site.pages += 1;
        if let Some(problem) = problems::of_redirect_stub(page) {
            self.add_problem(id, problem, snippet);
            return;
        }
        self.site.scores.push((page.audit.score, id));
        self.duplicates.add(id, page, &url, &self.home);
        let mut found = problems::of_page(page, &self.platforms, self.min_score);
        if let Some(key) = canonical_home::tag_naming_home(page, &url, &self.home) {
            self.pages_naming_home.push((id, key));
            if let Some(index) = found.iter().position(|problem| *problem.cause.rule == canonical_elsewhere::RULE) {
                self.held_back = Some((id, found.remove(index)));
            }
        }
        for problem in found {
            self.add_problem(id, problem, snippet);
        }
    }

    pub fn add_failure(&mut self, url: &Url, error: UrlError) {
        let id = self.new_id(url.as_str());
        self.site.pages += 1;
        self.site.failed += 1;
        let mut problem = Problem::new(&PAGE_UNREACHABLE, error.message);
        // Pages that fail in different ways have different causes.
        problem.cause.subject = match error.status {
            Some(status) => format!("HTTP {status}"),
            None => error.code.to_string(),
        };
        self.add_problem(id, problem, "");
    }

    pub fn add_skipped(&mut self) {
        self.site.skipped += 1;
    }

    pub fn add_broken_sitemap(&mut self, name: &str, message: String) {
        let id = self.new_id(name);
        self.add_problem(id, Problem::new(&SITEMAP_BROKEN, message), "");
    }

    /// Adds what shows only once every page is known.
    pub fn finish(mut self) -> Site {
        for card in std::mem::take(&mut self.duplicates).into_shared() {
            let count = card.pages.len();
            let message = format!("{count} pages show the same title, description and image: \"{}\".", card.title);
            for id in card.pages {
                self.add_problem(id, Problem::new(&DUPLICATE_CARD, message.clone()), "");
            }
        }
        // One page can be a true copy of the home page. Several are a template's fault.
        if self.pages_naming_home.len() > 1 {
            for (id, key) in std::mem::take(&mut self.pages_naming_home) {
                let message = format!("Its {key} is the home page, so shares and search results count for that page.");
                self.add_problem(id, Problem::new(&CANONICAL_HOME, message), "");
            }
        } else if let Some((id, problem)) = self.held_back.take() {
            self.add_problem(id, problem, "");
        }
        self.site
    }

    fn new_id(&mut self, name: &str) -> PageId {
        let id = self.site.names.len() as PageId;
        self.site.names.push(name.to_owned());
        id
    }

    fn add_problem(&mut self, id: PageId, problem: Problem, snippet: &str) {
        let name = &self.site.names[id as usize];
        if self.ignores.iter().any(|ignore| ignore.covers(problem.cause.rule, name)) {
            self.site.ignored += 1;
            return;
        }
        let group = self.site.groups.entry(problem.cause.clone()).or_default();
        group.pages.push(id);
        for platform in &problem.platforms {
            if !group.platforms.contains(platform) {
                group.platforms.push(platform);
            }
        }
        let sorts_earlier = group.examples.last_key_value().is_some_and(|(last, _)| name < last);
        if group.examples.len() < MAX_EXAMPLES || sorts_earlier {
            group.examples.insert(name.clone(), Example { problem, snippet: snippet.to_owned() });
        }
        if group.examples.len() > MAX_EXAMPLES {
            group.examples.pop_last();
        }
    }
}

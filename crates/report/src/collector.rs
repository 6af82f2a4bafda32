//! Groups the problems of many pages by cause, keeping little of each page.

use std::collections::BTreeMap;

use url::Url;
use urlmeta_model::{Impact, Page, UrlError};
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::registry::Rule;
use urlmeta_rules::registry::page::canonical_elsewhere;
use urlmeta_rules::registry::site::{
    CANONICAL_HOME, DUPLICATE_CARD, LOW_PREVIEW_SCORE, LOW_SCORE, PAGE_UNREACHABLE, SITEMAP_BROKEN,
};
use urlmeta_rules::todo::Diagnosis;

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
    /// Of tag coverage.
    pub(crate) scores: Vec<(u8, PageId)>,
    pub(crate) preview_scores: Vec<(u8, PageId)>,
}

/// The pages that have one cause.
pub(crate) struct Group {
    /// The worst on any of them.
    pub impact: Impact,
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

impl Default for Group {
    fn default() -> Self {
        Self { impact: Impact::Cosmetic, pages: Vec::new(), platforms: Vec::new(), examples: BTreeMap::new() }
    }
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

/// The scores that every page must reach.
#[derive(Default)]
pub struct Minimums {
    pub tag_coverage: Option<u8>,
    pub preview_score: Option<u8>,
    /// The rules that the baseline could not know. They do not count against the minimum.
    pub new_rules: Vec<&'static Rule>,
}

/// Takes a site's pages one at a time, in any order.
pub struct Collector {
    home: Url,
    platforms: Vec<&'static Platform>,
    minimums: Minimums,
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
    pub fn new(home: Url, chosen: &[&Platform], minimums: Minimums, ignores: Vec<Ignore>) -> Self {
        Self {
            home,
            platforms: platforms::chosen_or_all(chosen),
            minimums,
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
        let mut diagnosis = Diagnosis::of_page(page, &self.platforms);
        problems::drop_repeats(&mut diagnosis);
        if let Some(problem) = problems::of_redirect_stub(page, &diagnosis) {
            self.add_problem(id, problem, snippet);
            return;
        }
        self.duplicates.add(id, page, &url, &self.home);
        let mut found = problems::of_page(&diagnosis);
        found.extend(self.score(id, page, diagnosis));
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

    /// Records the page's scores, and returns a problem for each that is under its minimum.
    fn score(&mut self, id: PageId, page: &Page, mut diagnosis: Diagnosis<'_>) -> Vec<Problem> {
        diagnosis.keep_rules(|rule| !self.ignores.iter().any(|ignore| ignore.covers(rule, &page.final_url)));
        self.site.scores.push((page.audit.score, id));
        self.site.preview_scores.push((diagnosis.score(), id));

        let mut problems = Vec::new();
        if let Some(minimum) = self.minimums.tag_coverage
            && page.audit.score < minimum
        {
            let message = format!("The tag coverage is {}, and the minimum is {minimum}.", page.audit.score);
            problems.push(Problem::new(&LOW_SCORE, message));
        }
        if let Some(minimum) = self.minimums.preview_score {
            diagnosis.keep_rules(|rule| !self.minimums.new_rules.contains(&rule));
            let score = diagnosis.score();
            if score < minimum {
                let message = format!("The preview score is {score}, and the minimum is {minimum}.");
                problems.push(Problem::new(&LOW_PREVIEW_SCORE, message));
            }
        }
        problems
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
        group.impact = group.impact.min(problem.impact);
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

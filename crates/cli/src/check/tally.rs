//! Groups the problems of many pages by cause, keeping little of each page.

use std::collections::BTreeMap;

use url::Url;
use urlmeta_core::survey::Skip;
use urlmeta_model::{Level, Page, Rule, UrlError};
use urlmeta_rules::platforms::Platform;

use super::addresses;
use super::causes::{PAGE_UNREACHABLE, SITEMAP_BROKEN};
use super::config::Ignore;
use super::problems::{self, Cause, Problem};
use super::whole_site::WholeSite;

const MAX_EXAMPLES: usize = 3;

/// An index into [`Tally::names`].
pub type PageId = u32;

#[derive(Default)]
pub struct Group {
    pub pages: Vec<PageId>,
    pub platforms: Vec<&'static str>,
    /// The first few pages by address, so that a report does not depend on which answered first. Each has its fix snippet.
    pub examples: BTreeMap<String, (Problem, String)>,
}

pub struct Tally {
    home: Url,
    chosen: Vec<&'static Platform>,
    min_score: Option<u8>,
    ignores: Vec<Ignore>,
    whole_site: WholeSite,
    /// The address of each page, or the name of a sitemap.
    pub names: Vec<String>,
    pub groups: BTreeMap<Cause, Group>,
    pub scores: Vec<(u8, PageId)>,
    pub pages: usize,
    pub failed: usize,
    pub skipped: BTreeMap<Skip, usize>,
    pub ignored: usize,
}

impl Tally {
    pub fn new(home: Url, chosen: Vec<&'static Platform>, min_score: Option<u8>, ignores: Vec<Ignore>) -> Self {
        let (whole_site, names, groups, scores, skipped) = Default::default();
        Self {
            home,
            chosen,
            min_score,
            ignores,
            whole_site,
            names,
            groups,
            scores,
            pages: 0,
            failed: 0,
            skipped,
            ignored: 0,
        }
    }

    pub fn page(&mut self, page: &Page) {
        let (Ok(url), id) = (Url::parse(&page.final_url), self.name(&page.final_url)) else { return };
        self.pages += 1;
        let mut found = problems::of(page, &self.chosen, self.min_score);
        if !problems::is_redirect_stub(page) {
            self.scores.push((page.audit.score, id));
            self.whole_site.add(id, page, &url, &self.home);
            found.extend(page.details.iter().flat_map(|details| addresses::left_over(details, &url)));
        }
        found.into_iter().for_each(|problem| self.add(id, problem, page.fix.as_deref().unwrap_or_default()));
    }

    pub fn failure(&mut self, url: &Url, error: UrlError) {
        let (id, subject) =
            (self.name(url.as_str()), error.status.map_or(error.code.to_string(), |status| format!("HTTP {status}")));
        (self.pages, self.failed) = (self.pages + 1, self.failed + 1);
        self.add(id, Problem::new(Level::Error, PAGE_UNREACHABLE, &subject, error.message), "");
    }

    pub fn bad_sitemap(&mut self, name: &str, message: String) {
        let id = self.name(name);
        self.add(id, Problem::new(Level::Error, SITEMAP_BROKEN, "sitemap", message), "");
    }

    /// Adds what shows only once every page is known.
    pub fn close(&mut self) {
        std::mem::take(&mut self.whole_site).problems().for_each(|(id, problem)| self.add(id, problem, ""));
    }

    fn name(&mut self, name: &str) -> PageId {
        self.names.push(name.to_owned());
        self.names.len() as PageId - 1
    }

    fn add(&mut self, id: PageId, problem: Problem, snippet: &str) {
        let (name, rule) = (&self.names[id as usize], problem.cause.rule);
        // The audit's rule is reported under the platforms' where both apply, so its name covers that too.
        let is_rule = |named: &String| named == rule || named == Rule::ImageHeavy.as_str() && rule == "image-too-heavy";
        let is_ignored = |ignore: &Ignore| {
            (ignore.rules.is_empty() || ignore.rules.iter().any(is_rule))
                && (ignore.paths.is_empty() || Url::parse(name).is_ok_and(|url| ignore.paths.matches(&url)))
        };
        if self.ignores.iter().any(is_ignored) {
            self.ignored += 1;
            return;
        }
        let group = self.groups.entry(problem.cause.clone()).or_default();
        group.pages.push(id);
        for platform in &problem.platforms {
            group.platforms.extend(Some(platform).filter(|platform| !group.platforms.contains(platform)));
        }
        if group.examples.len() < MAX_EXAMPLES || group.examples.last_key_value().is_some_and(|(last, _)| name < last) {
            group.examples.insert(name.clone(), (problem, snippet.to_owned()));
        }
        if group.examples.len() > MAX_EXAMPLES {
            group.examples.pop_last();
        }
    }
}

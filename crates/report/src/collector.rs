//! Takes what a survey finds, and turns it into a site's problems.

use url::Url;
use urlmeta_model::{Page, PlatformChoice, UrlError};
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::registry::page::{local_address, meta_refresh, noindex, staging_address};
use urlmeta_rules::registry::site::{
    COMPRESSED_COPY_STALE, LOW_PREVIEW_SCORE, LOW_SCORE, PAGE_UNREACHABLE, SITEMAP_BROKEN,
};
use urlmeta_rules::registry::{Rule, Subject};
use urlmeta_rules::todo::Diagnosis;
use urlmeta_rules::{Leftover, score};

use crate::across_pages::{AcrossPages, Seen};
use crate::card::Card;
use crate::ignore::Ignore;
use crate::problems::{self, Problem};
use crate::site::{Lead, PageId, Site};

/// The scores that every page must reach.
#[derive(Default)]
pub struct Minimums {
    pub tag_coverage: Option<u8>,
    pub preview_score: Option<u8>,
    /// The rules that the baseline could not know. They do not count against the minimum.
    pub new_rules: Vec<&'static Rule>,
}

/// What is known of a page beside its result.
pub struct Traits {
    /// Whether it has next to no content but what its scripts will add.
    pub is_shell: bool,
    pub text_bytes: usize,
    /// Whether a preview sent it with `noindex` in a header, which its result leaves out.
    pub had_noindex_header: bool,
    pub file: FileTraits,
}

/// What only a build folder shows.
#[derive(Default)]
pub struct FileTraits {
    /// Whether it is a shell that scripts fill in for many routes, whatever tags it has.
    pub answers_many_routes: bool,
    /// The name of a compressed copy that has another card.
    pub stale_twin: Option<String>,
}

/// Takes a site's pages one at a time, in any order.
pub struct Collector {
    home: Url,
    platforms: Vec<&'static Platform>,
    minimums: Minimums,
    across_pages: AcrossPages,
    site: Site,
}

impl Collector {
    /// `chosen` is empty for the default platforms.
    pub fn new(home: Url, chosen: &[PlatformChoice], minimums: Minimums, ignores: Vec<Ignore>) -> Self {
        let mut site = Site::default();
        site.homes.push(home.clone());
        site.ignores = ignores;
        for (rule, minimum) in [(&LOW_SCORE, minimums.tag_coverage), (&LOW_PREVIEW_SCORE, minimums.preview_score)] {
            if minimum.is_none() {
                site.unapplied.push(rule);
            }
        }
        Self { home, platforms: platforms::chosen(chosen), minimums, across_pages: AcrossPages::default(), site }
    }

    /// The folder that the pages turned out to be in. It must come before them.
    pub fn set_home(&mut self, home: Url) {
        self.site.homes.push(home.clone());
        self.home = home;
    }

    /// How many pages have been added, failures included.
    pub fn pages(&self) -> usize {
        self.site.pages
    }

    pub fn add_page(&mut self, page: &Page, traits: Traits) {
        let Ok(url) = Url::parse(&page.final_url) else { return };
        let id = self.site.add_name(&page.final_url);
        self.site.pages += 1;
        if traits.had_noindex_header {
            self.across_pages.with_noindex_header.push(id);
        }
        let mut diagnosis = Diagnosis::of_page(page, &self.platforms);
        problems::drop_repeats(&mut diagnosis);
        let is_stub = problems::is_redirect_stub(page, &diagnosis);
        if is_stub {
            diagnosis.keep_rules(|rule| *rule == meta_refresh::RULE);
        }
        self.drop_ignored(id, &mut diagnosis);
        let mut found = problems::of_page(page, &diagnosis, &self.platforms);
        if let Some(twin) = &traits.file.stale_twin {
            let message = format!("A server sends {twin} in the page's place, and that does not have the page's tags.");
            found.push(Problem::new(&COMPRESSED_COPY_STALE, message));
        }
        if !is_stub {
            let card = self.platforms.first().and_then(|platform| Card::of(page, platform));
            let seen = Seen { id, page, url: &url, traits, card };
            self.across_pages.add(seen, &self.home, &mut found, &mut self.site);
            found.extend(self.score(id, page, diagnosis));
        }
        for problem in found {
            self.site.add_problem(id, problem, page.fix.as_deref().unwrap_or_default());
        }
    }

    pub fn add_failure(&mut self, url: &Url, error: UrlError, lead: Option<Lead>) {
        let id = self.add_failed_page(url, lead);
        // Pages that fail in different ways have different causes.
        let subject = match error.status {
            Some(status) => format!("HTTP {status}"),
            None => error.code.to_string(),
        };
        self.site.add_problem(id, Problem::about(&PAGE_UNREACHABLE, &subject, error.message), "");
    }

    pub fn add_route_without_file(&mut self, url: &Url, sitemap: &str) {
        let id = self.add_failed_page(url, Some(Lead::Sitemap(sitemap.to_owned())));
        self.across_pages.routes_without_file.push(id);
    }

    pub fn add_unreadable_folder(&mut self, url: &Url, message: String) {
        let id = self.add_failed_page(url, None);
        let mut problem = Problem::about(&PAGE_UNREACHABLE, "unreadable folder", message);
        problem.fix = "Make the folder readable, or leave it out with --exclude.".to_owned();
        self.site.add_problem(id, problem, "");
    }

    pub fn add_skipped(&mut self) {
        self.site.skipped += 1;
    }

    pub fn add_note(&mut self, note: String) {
        self.site.add_note(note);
    }

    pub fn add_broken_sitemap(&mut self, name: &str, message: String) {
        let id = self.site.add_name(name);
        self.site.add_problem(id, Problem::new(&SITEMAP_BROKEN, message), "");
    }

    /// `sitemap` lists `count` addresses of development or staging.
    pub fn add_leftovers(&mut self, sitemap: &str, kind: Leftover, count: usize, first: &Url) {
        let (rule, word) = match kind {
            Leftover::Local => (&local_address::RULE, "local"),
            Leftover::Staging => (&staging_address::RULE, "staging"),
        };
        let listed =
            if count == 1 { format!("the {word} address") } else { format!("{count} {word} addresses, such as") };
        let message = format!("It lists {listed} {first}, so crawlers are not led to the site's own pages.");
        let mut problem = Problem::about(rule, Subject::Sitemap.as_str(), message);
        problem.title = format!("A sitemap or robots.txt lists {word} addresses");
        problem.value = first.to_string();
        let id = self.site.add_name(sitemap);
        self.site.add_problem(id, problem, "");
    }

    /// Adds what shows only once every page is known.
    pub fn finish(mut self) -> Site {
        self.across_pages.finish(&mut self.site);
        self.site
    }

    fn add_failed_page(&mut self, url: &Url, lead: Option<Lead>) -> PageId {
        let id = self.site.add_name(url.as_str());
        self.site.pages += 1;
        self.site.failed.push(id);
        self.site.leads.extend(lead.map(|lead| (id, lead)));
        id
    }

    fn drop_ignored(&mut self, id: PageId, diagnosis: &mut Diagnosis<'_>) {
        let ignored =
            problems::faults(diagnosis.symptoms().iter().filter(|found| self.site.is_ignored(found.rule, id)));
        diagnosis.keep_rules(|rule| ignored.iter().all(|fault| fault.rule != rule));
        for fault in ignored {
            self.site.add_ignored(fault.rule, id);
        }
    }

    /// Records the page's scores, and returns a problem for each that is under its minimum.
    fn score(&mut self, id: PageId, page: &Page, mut diagnosis: Diagnosis<'_>) -> Vec<Problem> {
        // `noindex` holds the coverage down only where it is a fault.
        let is_indexable = page.audit.indexable || self.site.is_ignored(&noindex::RULE, id);
        let coverage = score::of(&page.audit.fields, is_indexable);
        self.site.scores.push((coverage, id));
        self.site.preview_scores.push((diagnosis.score(), id));

        let mut problems = Vec::new();
        if let Some(minimum) = self.minimums.tag_coverage
            && coverage < minimum
        {
            let message = format!("The tag coverage is {coverage}, and the minimum is {minimum}.");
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
}

//! The findings, worst first, and whether the site passes. Every report is written from this.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use urlmeta_model::{Citation, Impact, Level};
use urlmeta_rules::registry::site::{LOW_PREVIEW_SCORE, LOW_SCORE, SITEMAP_BROKEN};
use urlmeta_rules::{platforms, todo};

use crate::baseline::Baseline;
use crate::collector::{Group, PageId, Site};
use crate::problems::Cause;

const MAX_LOWEST: usize = 10;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome<'a> {
    pub summary: Summary,
    pub findings: Vec<Finding<'a>>,
    pub lowest_preview_scores: Vec<Score<'a>>,
    /// Of tag coverage.
    pub lowest_scores: Vec<Score<'a>>,
    /// By page.
    #[serde(skip)]
    pub preview_scores: HashMap<&'a str, u8>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub target: String,
    pub passed: bool,
    pub mean_preview_score: Option<usize>,
    pub lowest_preview_score: Option<u8>,
    /// Those that could not be read count too.
    pub pages: usize,
    pub failed: usize,
    pub skipped: usize,
    pub errors: usize,
    pub warnings: usize,
    /// Problems on pages, not findings.
    pub ignored: usize,
    /// Of tag coverage.
    pub mean_score: Option<usize>,
    pub partial: bool,
    pub stopped_by: Option<Stop>,
    /// The rules that have findings, but fail no gate because the baseline is older than they are.
    pub new_rules: Vec<&'static str>,
    #[serde(skip)]
    pub has_baseline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    MaxPages,
    SiteDown,
    Interrupt,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding<'a> {
    pub rule: &'static str,
    pub level: Level,
    /// The worst on any of its pages.
    pub impact: Impact,
    pub subject: &'a str,
    pub title: String,
    pub count: usize,
    /// Whether it makes the check fail.
    pub fails: bool,
    pub platforms: Vec<&'static str>,
    /// Of the first example, as are the message and the fix.
    pub value: &'a str,
    pub message: &'a str,
    pub fix: &'a str,
    pub source: Option<&'a Citation>,
    pub examples: Vec<Example<'a>>,
    /// The first example's tags to add, where tags are the cause.
    pub snippet: Option<&'a str>,
    pub pages: Vec<&'a str>,
    /// Those that the baseline does not list; absent without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_pages: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
pub struct Example<'a> {
    pub page: &'a str,
    pub value: &'a str,
    pub message: &'a str,
}

#[derive(Serialize)]
pub struct Score<'a> {
    pub page: &'a str,
    pub score: u8,
}

/// What makes a check fail.
pub struct Gate<'a> {
    /// Findings of this level or worse do; with `None`, no level does.
    pub fail_on: Option<Level>,
    /// Those that it lists do not.
    pub baseline: Option<&'a Baseline>,
}

impl Gate<'_> {
    fn is_new_rule(&self, cause: &Cause) -> bool {
        self.baseline.is_some_and(|baseline| baseline.predates(cause.rule))
    }

    fn is_failed_by(&self, cause: &Cause) -> bool {
        if self.is_new_rule(cause) {
            return false;
        }
        // A minimum score is a gate of its own, and a broken sitemap hides pages from every gate.
        let always_fails = [&LOW_SCORE, &LOW_PREVIEW_SCORE, &SITEMAP_BROKEN].contains(&cause.rule);
        always_fails || self.fail_on.is_some_and(|level| cause.level <= level)
    }
}

/// Whether a check saw enough of the site to pass, or to update a baseline.
pub fn was_finished(site: &Site, stopped_by: Option<Stop>) -> bool {
    matches!(stopped_by, None | Some(Stop::MaxPages)) && site.pages > site.failed
}

impl<'a> Outcome<'a> {
    pub fn new(target: String, site: &'a Site, stopped_by: Option<Stop>, gate: &Gate<'_>) -> Self {
        let mut findings: Vec<Finding<'a>> =
            site.groups.iter().filter_map(|(cause, group)| Finding::new(cause, group, site, gate)).collect();
        findings.sort_by_key(|finding| (!finding.fails, finding.impact, finding.level, Reverse(finding.count)));
        let mut new_rules: Vec<&str> =
            site.groups.keys().filter(|cause| gate.is_new_rule(cause)).map(|cause| cause.rule.id).collect();
        new_rules.sort_unstable();
        new_rules.dedup();
        let count = |level| findings.iter().filter(|finding| finding.level == level).count();
        let summary = Summary {
            target,
            passed: was_finished(site, stopped_by) && !findings.iter().any(|finding| finding.fails),
            pages: site.pages,
            failed: site.failed,
            skipped: site.skipped,
            errors: count(Level::Error),
            warnings: count(Level::Warning),
            ignored: site.ignored,
            mean_preview_score: mean(&site.preview_scores),
            lowest_preview_score: site.preview_scores.iter().map(|(score, _)| *score).min(),
            mean_score: mean(&site.scores),
            new_rules,
            partial: stopped_by.is_some(),
            stopped_by,
            has_baseline: gate.baseline.is_some(),
        };
        Self {
            summary,
            findings,
            lowest_preview_scores: lowest(&site.preview_scores, site),
            lowest_scores: lowest(&site.scores, site),
            preview_scores: site.preview_scores.iter().map(|&(score, id)| (site.name(id), score)).collect(),
        }
    }
}

fn mean(scores: &[(u8, PageId)]) -> Option<usize> {
    let count = scores.len();
    let total: usize = scores.iter().map(|(score, _)| usize::from(*score)).sum();
    (total + count / 2).checked_div(count)
}

fn lowest<'a>(scores: &[(u8, PageId)], site: &'a Site) -> Vec<Score<'a>> {
    let imperfect = scores.iter().filter(|(score, _)| *score < 100);
    let mut scores: Vec<Score<'_>> = imperfect.map(|&(score, id)| Score { page: site.name(id), score }).collect();
    scores.sort_unstable_by_key(|entry| (entry.score, entry.page));
    scores.truncate(MAX_LOWEST);
    scores
}

impl<'a> Finding<'a> {
    /// Whether people see it only on request. What fails the check is always shown.
    pub fn is_folded(&self) -> bool {
        !self.fails && todo::is_folded(self.rule, self.impact)
    }

    /// `broken`, `flawed`, `cosmetic` or `note`.
    pub fn label(&self) -> &'static str {
        todo::label(self.rule, self.impact)
    }

    fn new(cause: &'a Cause, group: &'a Group, site: &'a Site, gate: &Gate<'_>) -> Option<Self> {
        let mut pages: Vec<&str> = group.pages.iter().map(|&id| site.name(id)).collect();
        pages.sort_unstable();
        pages.dedup();
        let new_pages: Option<Vec<&str>> =
            gate.baseline.map(|baseline| pages.iter().copied().filter(|page| !baseline.accepts(cause, page)).collect());
        let is_all_accepted = new_pages.as_ref().is_some_and(Vec::is_empty);
        let first = group.examples.values().next()?;
        let has_snippet = cause.rule.is_fixed_by_snippet && !first.snippet.is_empty();
        let platform_ids = platforms::ALL.iter().map(|platform| platform.id);
        let examples = group.examples.iter().map(|(page, example)| Example {
            page,
            value: &example.problem.value,
            message: &example.problem.message,
        });
        Some(Self {
            rule: cause.rule.id,
            level: cause.level,
            impact: group.impact,
            subject: &cause.subject,
            title: cause.rule.title_for(&cause.subject),
            count: pages.len(),
            fails: gate.is_failed_by(cause) && !is_all_accepted,
            platforms: platform_ids.filter(|id| group.platforms.contains(id)).collect(),
            value: &first.problem.value,
            message: &first.problem.message,
            fix: &first.problem.fix,
            source: first.problem.source.as_ref(),
            examples: examples.collect(),
            snippet: has_snippet.then_some(first.snippet.as_str()),
            pages,
            new_pages,
        })
    }
}

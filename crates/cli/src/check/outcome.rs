//! The findings, worst first, and whether the site passes. Every report is written from this.

use std::cmp::Reverse;

use serde::Serialize;
use urlmeta_model::{Citation, Level};
use urlmeta_rules::platforms;

use super::args::FailOn;
use super::baseline::Baseline;
use super::causes::{self, LOW_SCORE, SITEMAP_BROKEN};
use super::problems::Cause;
use super::tally::{Group, Tally};

const MAX_LOWEST: usize = 10;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome<'a> {
    pub summary: Summary,
    pub findings: Vec<Finding<'a>>,
    pub lowest_scores: Vec<Score<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub target: String,
    pub passed: bool,
    /// Those that could not be read count too.
    pub pages: usize,
    pub failed: usize,
    pub skipped: usize,
    pub errors: usize,
    pub warnings: usize,
    /// Problems on pages, not findings.
    pub ignored: usize,
    pub mean_score: Option<usize>,
    pub partial: bool,
    pub stopped_by: Option<Stop>,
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
    pub subject: &'a str,
    pub title: String,
    pub count: usize,
    /// Whether it makes the check fail.
    pub fails: bool,
    pub platforms: Vec<&'static str>,
    /// Of the first example.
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
    pub message: &'a str,
}

#[derive(Serialize)]
pub struct Score<'a> {
    pub page: &'a str,
    pub score: u8,
}

impl<'a> Outcome<'a> {
    pub fn new(
        target: String,
        tally: &'a Tally,
        stopped_by: Option<Stop>,
        fail_on: FailOn,
        baseline: Option<&Baseline>,
    ) -> Self {
        let finding = |(cause, group)| Finding::new(cause, group, &tally.names, fail_on, baseline);
        let mut findings: Vec<Finding<'a>> = tally.groups.iter().filter_map(finding).collect();
        findings.sort_by_key(|finding| (!finding.fails, finding.level, Reverse(finding.count)));
        let mut lowest: Vec<(u8, &str)> =
            tally.scores.iter().map(|&(score, id)| (score, tally.names[id as usize].as_str())).collect();
        lowest.sort_unstable();
        let total: usize = lowest.iter().map(|(score, _)| usize::from(*score)).sum();
        let count = |level| findings.iter().filter(|finding| finding.level == level).count();
        let was_finished = matches!(stopped_by, None | Some(Stop::MaxPages)) && tally.pages > tally.failed;
        let summary = Summary {
            target,
            passed: was_finished && !findings.iter().any(|finding| finding.fails),
            pages: tally.pages,
            failed: tally.failed,
            skipped: tally.skipped.values().sum(),
            errors: count(Level::Error),
            warnings: count(Level::Warning),
            ignored: tally.ignored,
            mean_score: (total + lowest.len() / 2).checked_div(lowest.len()),
            partial: stopped_by.is_some(),
            stopped_by,
            has_baseline: baseline.is_some(),
        };
        let lowest = lowest.into_iter().take(MAX_LOWEST).filter(|(score, _)| *score < 100);
        Self { summary, findings, lowest_scores: lowest.map(|(score, page)| Score { page, score }).collect() }
    }
}

impl<'a> Finding<'a> {
    fn new(
        cause: &'a Cause,
        group: &'a Group,
        names: &'a [String],
        fail_on: FailOn,
        baseline: Option<&Baseline>,
    ) -> Option<Self> {
        let mut pages: Vec<&str> = group.pages.iter().map(|&id| names[id as usize].as_str()).collect();
        pages.sort_unstable();
        pages.dedup();
        let new_pages: Option<Vec<&str>> =
            baseline.map(|baseline| pages.iter().copied().filter(|page| !baseline.accepts(cause, page)).collect());
        let is_grave = match fail_on {
            _ if [LOW_SCORE, SITEMAP_BROKEN].contains(&cause.rule) => true,
            FailOn::Error => cause.level == Level::Error,
            FailOn::Warning => true,
            FailOn::Never => false,
        };
        let (first, snippet) = group.examples.values().next()?;
        let is_about_tags = matches!(cause.rule, "tag-missing" | "tags-too-late" | "image-relative" | "double-escaped");
        Some(Self {
            rule: cause.rule,
            level: cause.level,
            subject: &cause.subject,
            title: causes::headline(cause.rule, &cause.subject),
            count: pages.len(),
            fails: is_grave && new_pages.as_ref().is_none_or(|new| !new.is_empty()),
            platforms: platforms::ALL
                .iter()
                .map(|platform| platform.id)
                .filter(|id| group.platforms.contains(id))
                .collect(),
            message: &first.message,
            fix: &first.fix,
            source: first.source.as_ref(),
            examples: group
                .examples
                .iter()
                .map(|(page, (problem, _))| Example { page, message: &problem.message })
                .collect(),
            snippet: Some(snippet.as_str()).filter(|snippet| is_about_tags && !snippet.is_empty()),
            pages,
            new_pages,
        })
    }
}

//! What is wrong with one page, with each cause once however many platforms it harms.

use urlmeta_model::{Citation, Level, Page, PlatformRule, Rule};
use urlmeta_rules::platforms::{self, Platform};

use super::causes::{self, LOW_SCORE};

/// Pages with the same cause make one finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub level: Level,
    pub rule: &'static str,
    pub subject: String,
}

pub struct Problem {
    pub cause: Cause,
    pub message: String,
    pub fix: String,
    pub platforms: Vec<&'static str>,
    pub source: Option<Citation>,
}

impl Problem {
    pub fn new(level: Level, rule: &'static str, subject: &str, message: String) -> Self {
        let (cause, fix) =
            (Cause { level, rule, subject: subject.into() }, causes::fix(rule).unwrap_or_default().into());
        Self { cause, message, fix, platforms: Vec::new(), source: None }
    }
}

/// An old address that only sends browsers on, as static-site generators write them. It needs no card.
pub fn is_redirect_stub(page: &Page) -> bool {
    page.metadata.image.is_empty() && page.metadata.description.is_empty() && has_warning(page, Rule::MetaRefresh)
}

pub fn of(page: &Page, chosen: &[&Platform], min_score: Option<u8>) -> Vec<Problem> {
    let is_stub = is_redirect_stub(page);
    let mut problems = if is_stub { Vec::new() } else { on_platforms(page, chosen) };
    for warning in page.audit.warnings.iter().filter(|warning| !is_stub || warning.rule == Rule::MetaRefresh) {
        let rule = warning.rule.as_str();
        let is_told = |problem: &Problem| problem.cause.rule == PlatformRule::ImageTooHeavy.as_str();
        if warning.rule != Rule::ImageHeavy || !problems.iter().any(is_told) {
            let subject = if rule.starts_with("image-") { "image" } else { "page" };
            add(&mut problems, Problem::new(warning.level, rule, subject, warning.message.clone()));
        }
    }
    if let Some(least) = min_score.filter(|&least| page.audit.score < least && !is_stub) {
        let message = format!("The score is {}, and the minimum is {least}.", page.audit.score);
        problems.push(Problem::new(Level::Error, LOW_SCORE, "page", message));
    }
    problems
}

fn on_platforms(page: &Page, chosen: &[&Platform]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for platform in platforms::ALL.iter().filter(|platform| crate::platforms::is_chosen(chosen, platform.id)) {
        let verdict = page.platforms.as_ref().and_then(|verdicts| verdicts.get(platform.id));
        for finding in verdict.into_iter().flat_map(|verdict| &verdict.findings) {
            // The audit has this cause under its own name.
            let (rule, subject) = match finding.subject.as_str() {
                "noindex" => (Rule::Noindex.as_str(), "page"),
                subject => (finding.rule.as_str(), subject),
            };
            let mut problem = Problem::new(finding.level, rule, subject, finding.message.clone());
            (problem.platforms, problem.source) = (vec![platform.id], Some(finding.source.clone()));
            // Where there is a general fix, it suits many pages better than one that names this page's file.
            if problem.fix.is_empty() {
                problem.fix.clone_from(&finding.fix);
            }
            add(&mut problems, problem);
        }
    }
    problems
}

/// The gravest statement of a cause stands for the others.
fn add(problems: &mut Vec<Problem>, mut new: Problem) {
    let is_same = |known: &&mut Problem| known.cause.rule == new.cause.rule && known.cause.subject == new.cause.subject;
    let Some(known) = problems.iter_mut().find(is_same) else { return problems.push(new) };
    known.platforms.append(&mut new.platforms);
    if new.cause.level < known.cause.level {
        *known = Problem { platforms: std::mem::take(&mut known.platforms), ..new };
    }
}

fn has_warning(page: &Page, rule: Rule) -> bool {
    page.audit.warnings.iter().any(|warning| warning.rule == rule)
}

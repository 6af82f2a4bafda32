//! What is wrong with one page, with each cause once however many platforms it harms.

use urlmeta_model::{Citation, Finding, Level, Page};
use urlmeta_rules::platforms::Platform;
use urlmeta_rules::registry::page::{image_heavy, meta_refresh, noindex};
use urlmeta_rules::registry::platform::IMAGE_TOO_HEAVY;
use urlmeta_rules::registry::site::LOW_SCORE;
use urlmeta_rules::registry::{Rule, Subject};

/// Pages with the same cause make one finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub level: Level,
    pub rule: &'static Rule,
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
    /// With the rule's own level, subject and fix.
    pub fn new(rule: &'static Rule, message: String) -> Self {
        Self {
            cause: Cause { level: rule.level, rule, subject: rule.subject.as_str().to_owned() },
            message,
            fix: rule.fix.unwrap_or_default().to_owned(),
            platforms: Vec::new(),
            source: None,
        }
    }

    fn on_platform(platform: &Platform, finding: &Finding) -> Option<Self> {
        let cause = if finding.subject == Subject::Noindex.as_str() {
            // The audit has this cause under its own name.
            let rule = &noindex::RULE;
            Cause { level: finding.level, rule, subject: rule.subject.as_str().to_owned() }
        } else {
            Cause { level: finding.level, rule: Rule::of_finding(finding)?, subject: finding.subject.clone() }
        };
        Some(Self {
            // Where there is a general fix, it suits many pages better than one that names this page's file.
            fix: cause.rule.fix.unwrap_or(&finding.fix).to_owned(),
            cause,
            message: finding.message.clone(),
            platforms: vec![platform.id],
            source: Some(finding.source.clone()),
        })
    }
}

/// An old address that only sends browsers on, as static-site generators write them, needs no card.
/// For such a page, this is its one problem.
pub fn of_redirect_stub(page: &Page) -> Option<Problem> {
    if !page.metadata.image.is_empty() || !page.metadata.description.is_empty() {
        return None;
    }
    of_audit(page).find(|problem| *problem.cause.rule == meta_refresh::RULE)
}

pub fn of_page(page: &Page, platforms: &[&Platform], min_score: Option<u8>) -> Vec<Problem> {
    let mut problems = Vec::new();
    for platform in platforms {
        let Some(verdict) = page.platforms.as_ref().and_then(|verdicts| verdicts.get(platform.id)) else { continue };
        for problem in verdict.findings.iter().filter_map(|finding| Problem::on_platform(platform, finding)) {
            merge(&mut problems, problem);
        }
    }
    let is_too_heavy_somewhere = problems.iter().any(|problem| *problem.cause.rule == IMAGE_TOO_HEAVY);
    for problem in of_audit(page) {
        let is_repeat = is_too_heavy_somewhere && *problem.cause.rule == image_heavy::RULE;
        if !is_repeat {
            merge(&mut problems, problem);
        }
    }
    if let Some(minimum) = min_score
        && page.audit.score < minimum
    {
        let message = format!("The score is {}, and the minimum is {minimum}.", page.audit.score);
        problems.push(Problem::new(&LOW_SCORE, message));
    }
    problems
}

fn of_audit(page: &Page) -> impl Iterator<Item = Problem> {
    let warnings = page.audit.warnings.iter();
    warnings.filter_map(|warning| Some(Problem::new(Rule::of_warning(warning)?, warning.message.clone())))
}

/// The gravest statement of a cause stands for the others.
fn merge(problems: &mut Vec<Problem>, mut new: Problem) {
    let is_same = |known: &&mut Problem| known.cause.rule == new.cause.rule && known.cause.subject == new.cause.subject;
    let Some(known) = problems.iter_mut().find(is_same) else {
        problems.push(new);
        return;
    };
    known.platforms.append(&mut new.platforms);
    if new.cause.level < known.cause.level {
        new.platforms = std::mem::take(&mut known.platforms);
        *known = new;
    }
}

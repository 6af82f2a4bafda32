//! Collects a verdict's findings, and what they cost.

use urlmeta_model::{Finding, Impact, Level, PlatformRule};

use super::limits::Cost;
use super::spec::Reference;
use crate::registry::{Rule, Subject, value_at_fault};

/// A broken rule, before its source and cost are known.
pub(super) struct Violation {
    pub rule: &'static Rule,
    pub subject: Subject,
    message: String,
    pub fix: String,
    value: String,
}

impl Violation {
    /// With the rule's own subject and fix.
    pub fn new(rule: &'static Rule, message: String) -> Self {
        Self {
            rule,
            subject: rule.subject,
            message,
            fix: rule.fix.unwrap_or_default().to_owned(),
            value: String::new(),
        }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// Where the value at fault is not that of the subject.
    pub fn with_value(self, value: &str) -> Self {
        Self { value: value_at_fault(value), ..self }
    }

    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

#[derive(Default)]
pub(super) struct Findings {
    list: Vec<Finding>,
    pub has_lost_card: bool,
    pub has_lost_picture: bool,
}

impl Findings {
    /// Adds a finding that rests on `source`, and so costs nothing where that is only a report.
    pub fn add(&mut self, violation: Violation, cost: Cost, source: Reference) {
        let impact = impact(violation.rule, cost);
        self.record(violation, cost.if_backed_by(source), impact, source);
    }

    /// Adds a finding at its full cost.
    pub fn add_observed(&mut self, violation: Violation, cost: Cost, source: Reference) {
        let impact = impact(violation.rule, cost);
        self.record(violation, cost, impact, source);
    }

    /// Of the findings with one rule and subject, the first of the gravest is kept.
    fn record(&mut self, violation: Violation, cost: Cost, impact: Impact, source: Reference) {
        self.has_lost_card |= cost == Cost::Card;
        self.has_lost_picture |= cost == Cost::Picture;
        let finding = finding(violation, cost.level(), impact, source);
        let known = self.list.iter_mut().find(|known| known.rule == finding.rule && known.subject == finding.subject);
        match known {
            Some(known) if (finding.level, finding.impact) < (known.level, known.impact) => *known = finding,
            Some(_) => {}
            None => self.list.push(finding),
        }
    }

    /// Drops the findings on the image's file and headers, but not what they cost.
    pub fn forget_image(&mut self) {
        let subjects = [Subject::Image, Subject::ImageHeaders].map(Subject::as_str);
        self.list.retain(|finding| !subjects.contains(&finding.subject.as_str()));
    }

    /// Errors first.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        self.list.sort_by_key(|finding| finding.level);
        self.list
    }
}

/// What is lost is lost to a reader, whether the platform or a third party says so.
fn impact(rule: &Rule, cost: Cost) -> Impact {
    match cost {
        Cost::Card | Cost::Picture => Impact::Broken,
        Cost::Tags | Cost::Nothing => rule.impact.max(Impact::Flawed),
    }
}

fn finding(violation: Violation, level: Level, impact: Impact, source: Reference) -> Finding {
    let Violation { rule, subject, message, fix, value } = violation;
    debug_assert!(level >= rule.level, "{} is graver than the registry says", rule.id);
    debug_assert!(!fix.is_empty() && subject != Subject::AnyTag, "{} needs a fix and a subject", rule.id);
    let mut finding =
        Finding::new(PlatformRule::from_id(rule.id), level, subject.as_str().to_owned(), message, fix, source.into());
    finding.impact = impact;
    finding.value = value;
    finding
}

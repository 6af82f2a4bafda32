//! What is wrong with one page, with each cause once however many rules and platforms it shows in.

use urlmeta_model::{Citation, Impact, Level, Page};
use urlmeta_rules::platforms::Platform;
use urlmeta_rules::registry::Rule;
use urlmeta_rules::registry::page::{canonical_broken, image_heavy, meta_refresh, placeholder_text};
use urlmeta_rules::registry::platform::IMAGE_TOO_HEAVY;
use urlmeta_rules::todo::{Diagnosis, Symptom};

use crate::card::Card;

/// Pages with the same cause make one finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub rule: &'static Rule,
    pub subject: String,
}

/// One rule that a cause breaks. The gate judges these and a baseline stores them, however they are grouped.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub rule: &'static Rule,
    pub subject: String,
    pub level: Level,
}

#[derive(Clone)]
pub struct Problem {
    pub cause: Cause,
    /// The cause itself, and what follows from it.
    pub faults: Vec<Fault>,
    pub title: String,
    pub impact: Impact,
    /// The address or text at fault, or nothing.
    pub value: String,
    pub message: String,
    pub fix: String,
    pub platforms: Vec<String>,
    pub source: Option<Citation>,
    pub card: Option<Card>,
}

impl Problem {
    /// With the rule's own level, subject and fix.
    pub fn new(rule: &'static Rule, message: String) -> Self {
        Self::about(rule, rule.subject.as_str(), message)
    }

    pub fn about(rule: &'static Rule, subject: &str, message: String) -> Self {
        Self {
            cause: Cause { rule, subject: subject.to_owned() },
            faults: vec![Fault { rule, subject: subject.to_owned(), level: rule.level }],
            title: rule.title_for(subject),
            impact: rule.impact,
            value: String::new(),
            message,
            fix: rule.fix.unwrap_or_default().to_owned(),
            platforms: Vec::new(),
            source: None,
            card: None,
        }
    }

    /// The gravest of its faults'.
    pub fn level(&self) -> Level {
        self.faults.iter().map(|fault| fault.level).min().unwrap_or(self.cause.rule.level)
    }
}

/// An old address that only sends browsers on, as static-site generators write them, needs no card.
pub fn is_redirect_stub(page: &Page, diagnosis: &Diagnosis<'_>) -> bool {
    let has_no_card = page.metadata.image.is_empty() && page.metadata.description.is_empty();
    has_no_card && diagnosis.symptoms().iter().any(|symptom| *symptom.rule == meta_refresh::RULE)
}

/// The audit's rule on weight is reported, and ignored, under the platforms' where both apply.
pub fn drop_repeats(diagnosis: &mut Diagnosis<'_>) {
    if diagnosis.symptoms().iter().any(|symptom| *symptom.rule == IMAGE_TOO_HEAVY) {
        diagnosis.keep_rules(|rule| *rule != image_heavy::RULE);
    }
}

/// One for each item of the page's to-do list. `platforms` are those that it is judged for.
pub fn of_page(page: &Page, diagnosis: &Diagnosis<'_>, platforms: &[&'static Platform]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (mut item, symptoms) in diagnosis.items() {
        let Some(mut rule) = Rule::by_id(&item.rule) else { continue };
        // Addresses that do not load are one finding of a site, whether or not a placeholder shows in them.
        if *rule == placeholder_text::RULE && symptoms.iter().any(|symptom| *symptom.rule == canonical_broken::RULE) {
            rule = &canonical_broken::RULE;
            item.title = rule.title.to_owned();
        }
        let worst_hit =
            symptoms.iter().filter(|symptom| symptom.platform.is_some()).min_by_key(|symptom| symptom.impact);
        let platform = worst_hit.and_then(|symptom| symptom.platform).or(platforms.first().copied());
        problems.push(Problem {
            cause: Cause { rule, subject: item.subject },
            faults: faults(symptoms),
            title: item.title,
            impact: item.impact,
            value: item.value,
            message: item.message,
            fix: item.fix,
            platforms: item.platforms,
            source: item.source,
            card: platform.and_then(|platform| Card::of(page, platform)),
        });
    }
    problems
}

/// Each rule and subject once, at its gravest level.
pub fn faults<'s, 'a: 's>(symptoms: impl IntoIterator<Item = &'s Symptom<'a>>) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for symptom in symptoms {
        match faults.iter_mut().find(|fault| fault.rule == symptom.rule && fault.subject == symptom.subject) {
            Some(fault) => fault.level = fault.level.min(symptom.level),
            None => {
                faults.push(Fault { rule: symptom.rule, subject: symptom.subject.to_owned(), level: symptom.level })
            }
        }
    }
    faults
}

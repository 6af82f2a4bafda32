//! What is wrong with one page, with each cause once however many platforms it harms.

use urlmeta_model::{Citation, Impact, Level, Page};
use urlmeta_rules::registry::Rule;
use urlmeta_rules::registry::page::{image_heavy, meta_refresh};
use urlmeta_rules::registry::platform::IMAGE_TOO_HEAVY;
use urlmeta_rules::todo::{Diagnosis, Symptom};

/// Pages with the same cause make one finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    pub level: Level,
    pub rule: &'static Rule,
    pub subject: String,
}

pub struct Problem {
    pub cause: Cause,
    pub impact: Impact,
    /// The address or text at fault, or nothing.
    pub value: String,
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
            impact: rule.impact,
            value: String::new(),
            message,
            fix: rule.fix.unwrap_or_default().to_owned(),
            platforms: Vec::new(),
            source: None,
        }
    }
}

/// An old address that only sends browsers on, as static-site generators write them, needs no card.
/// For such a page, this is its one problem.
pub fn of_redirect_stub(page: &Page, diagnosis: &Diagnosis<'_>) -> Option<Problem> {
    if !page.metadata.image.is_empty() || !page.metadata.description.is_empty() {
        return None;
    }
    let refresh = diagnosis.symptoms().iter().find(|symptom| *symptom.rule == meta_refresh::RULE)?;
    of_symptoms(diagnosis, &[refresh])
}

/// The audit's rule on weight is reported, and ignored, under the platforms' where both apply.
pub fn drop_repeats(diagnosis: &mut Diagnosis<'_>) {
    if diagnosis.symptoms().iter().any(|symptom| *symptom.rule == IMAGE_TOO_HEAVY) {
        diagnosis.keep_rules(|rule| *rule != image_heavy::RULE);
    }
}

/// One for each rule and subject, as those are what a baseline and an `[[ignore]]` name.
pub fn of_page(diagnosis: &Diagnosis<'_>) -> Vec<Problem> {
    let mut groups: Vec<Vec<&Symptom<'_>>> = Vec::new();
    for symptom in diagnosis.symptoms() {
        match groups.iter_mut().find(|group| group[0].rule == symptom.rule && group[0].subject == symptom.subject) {
            Some(group) => group.push(symptom),
            None => groups.push(vec![symptom]),
        }
    }
    groups.iter().filter_map(|group| of_symptoms(diagnosis, group)).collect()
}

/// The gravest statement of a cause stands for the others.
fn of_symptoms<'a>(diagnosis: &Diagnosis<'a>, symptoms: &[&Symptom<'a>]) -> Option<Problem> {
    let lead = symptoms.iter().min_by_key(|symptom| (symptom.impact, symptom.level))?;
    let level = symptoms.iter().map(|symptom| symptom.level).min()?;
    Some(Problem {
        cause: Cause { level, rule: lead.rule, subject: lead.subject.to_owned() },
        impact: lead.impact,
        value: lead.value.to_owned(),
        message: lead.message.to_owned(),
        fix: diagnosis.fix(symptoms),
        platforms: symptoms.iter().filter_map(|symptom| Some(symptom.platform?.id)).collect(),
        source: lead.source.cloned(),
    })
}

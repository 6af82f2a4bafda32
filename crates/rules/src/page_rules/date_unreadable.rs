//! A publication date that is not one clear date.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "date-unreadable",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "The publication date cannot be read",
    when: "The first declared publication date is not one clear date",
    fix: Some("Write it in ISO 8601."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let date = page.content().observations.unreadable_date.as_ref()?;
    let message = format!(
        "The publication date \"{}\" is not one clear date. Write it in ISO 8601, such as 2024-03-14T08:05:00Z.",
        excerpt(date, 60)
    );
    Some(Diagnostic::new(&RULE, message).with_value(date))
}

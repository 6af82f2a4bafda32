//! A publication date that is not one clear date.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "date-unreadable",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "The publication date cannot be read",
    when: "The first declared publication date is not one clear date",
    fix: Some("Write it in ISO 8601."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let date = page.content().observations.unreadable_date.as_ref()?;
    let message = format!(
        "The publication date \"{}\" is not one clear date. Write it in ISO 8601, such as 2024-03-14T08:05:00Z.",
        excerpt(date, 60)
    );
    Some(Fault::new(message).with_value(date))
}

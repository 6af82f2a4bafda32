use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "date-unreadable",
    level: Level::Warning,
    subject: Subject::Page,
    title: "The publication date cannot be read",
    when: "The first declared publication date is not one clear date",
    fix: Some("Write it in ISO 8601."),
    is_fixed_by_snippet: false,
};

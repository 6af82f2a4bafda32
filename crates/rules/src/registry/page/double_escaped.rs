use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "double-escaped",
    level: Level::Warning,
    subject: Subject::Page,
    title: "Text is escaped twice",
    when: "A value still holds an entity such as `&amp;` after decoding",
    fix: Some("Escape it once, in the template only."),
    is_fixed_by_snippet: true,
};

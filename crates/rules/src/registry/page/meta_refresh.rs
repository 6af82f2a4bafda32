use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "meta-refresh",
    level: Level::Warning,
    subject: Subject::Page,
    title: "The page redirects with a meta refresh",
    when: "The page redirects by meta refresh, which is not followed",
    fix: Some("Use an HTTP redirect."),
    is_fixed_by_snippet: false,
};

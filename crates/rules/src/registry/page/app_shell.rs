use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "app-shell",
    level: Level::Warning,
    subject: Subject::Page,
    title: "The page is an empty shell",
    when: "Scripts, no preview tags and under 100 bytes of text; see [Single-page apps](single-page-apps.md)",
    fix: Some("Prerender each path's tags on the server."),
    is_fixed_by_snippet: false,
};

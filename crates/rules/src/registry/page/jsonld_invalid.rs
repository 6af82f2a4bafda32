use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "jsonld-invalid",
    level: Level::Error,
    subject: Subject::Page,
    title: "JSON-LD does not parse",
    when: "A block does not parse; `jsonLd.errors` says where",
    fix: Some("Write the block with a JSON serialiser, not by joining strings."),
    is_fixed_by_snippet: false,
};

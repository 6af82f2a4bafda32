use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "bot-challenge",
    level: Level::Warning,
    subject: Subject::Page,
    title: "Bot protection answers in place of the page",
    when: "A bot protection page was served as a success",
    fix: Some("Let crawlers through."),
    is_fixed_by_snippet: false,
};

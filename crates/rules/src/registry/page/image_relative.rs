use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-relative",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image's address is relative",
    when: "The image's address is not absolute",
    fix: Some("Write the address in full, from https://."),
    is_fixed_by_snippet: true,
};

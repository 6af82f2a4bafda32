use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-ratio",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image's shape does not fit the card",
    when: "Width to height is outside 1.5 to 2.3; the ideal is 1.91",
    fix: Some("Use an image of 1200 × 630."),
    is_fixed_by_snippet: false,
};

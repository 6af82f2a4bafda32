use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-heavy",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image is over 1 MB",
    when: "The image is over 1 MB",
    fix: Some("Compress the image."),
    is_fixed_by_snippet: false,
};

use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-insecure",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image is on http://",
    when: "An `http:` image on an `https:` page",
    fix: Some("Serve the image over https."),
    is_fixed_by_snippet: false,
};

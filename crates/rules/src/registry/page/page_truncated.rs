use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "page-truncated",
    level: Level::Warning,
    subject: Subject::Page,
    title: "The page is too large to read whole",
    when: "Only the first `MAX_HTML_BYTES` were read, or the rest of the page stopped arriving",
    fix: Some("Move inline scripts, styles and images into files."),
    is_fixed_by_snippet: false,
};

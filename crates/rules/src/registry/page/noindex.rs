use urlmeta_model::Level;

use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "noindex",
    level: Level::Error,
    subject: Subject::Page,
    title: "The page asks not to be indexed",
    when: "`noindex` or `none` in meta robots, meta googlebot or `X-Robots-Tag` (for all crawlers or Google's)",
    fix: Some("Remove noindex, or ignore this rule for the pages that mean it."),
    is_fixed_by_snippet: false,
};

//! JSON-LD that search engines will skip.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "jsonld-invalid",
    level: Level::Error,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "JSON-LD does not parse",
    when: "A block does not parse; `jsonLd.errors` says where",
    fix: Some("Write the block with a JSON serialiser, not by joining strings."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let errors = &page.content().json_ld.errors;
    let first = errors.first()?;
    let blocks = if errors.len() == 1 { "one block".to_owned() } else { format!("{} blocks", errors.len()) };
    let message = format!("Search engines will skip {blocks} of JSON-LD. {first}");
    Some(Fault::new(message))
}

//! Text that still holds a character reference once it is decoded.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::Facts;
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "double-escaped",
    level: Level::Warning,
    subject: Subject::Page,
    title: "Text is escaped twice",
    when: "A value still holds an entity such as `&amp;` after decoding",
    fix: Some("Escape it once, in the template only."),
    is_fixed_by_snippet: true,
};

pub(super) fn check(page: &Facts<'_>) -> Option<String> {
    let escaped = &page.content().observations.double_escaped;
    let (_, entity) = escaped.first()?;
    let fields: Vec<&str> = escaped.iter().map(|(field, _)| field.as_str()).collect();
    Some(format!(
        "Text is escaped twice in {}, so {} comes through as written. Escape it once, in the template only.",
        fields.join(", "),
        excerpt(entity, 40)
    ))
}

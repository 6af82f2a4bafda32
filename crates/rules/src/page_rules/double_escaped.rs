//! Text that still holds a character reference once it is decoded.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "double-escaped",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "Text is escaped twice",
    when: "A value still holds an entity such as `&amp;` after decoding",
    fix: Some("Escape it once, in the template only."),
    goal: Goal::RewriteTag,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let escaped = &page.content().observations.double_escaped;
    let (first, entity) = escaped.first()?;
    let fields: Vec<&str> = escaped.iter().map(|(field, _)| field.as_str()).collect();
    let message = format!(
        "Text is escaped twice in {}, so {} comes through as written. Escape it once, in the template only.",
        fields.join(", "),
        excerpt(entity, 40)
    );
    Some(Diagnostic::new(&RULE, message).with_value(&page.content().metadata.text(*first)))
}

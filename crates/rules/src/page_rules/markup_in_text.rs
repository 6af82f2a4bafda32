//! HTML in a value that is shown as plain text.

use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::markup;

pub static RULE: Rule = Rule {
    id: "markup-in-text",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "HTML shows as text",
    when: "A text of the card holds HTML such as `<p>…</p>`, and does not merely quote a tag",
    fix: Some("Strip the HTML from the text before it goes into the tag."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let (text, tag) = page.values(ValueKind::Text).find_map(|text| Some((text, markup::leaked(&text.value)?)))?;
    let message = format!(
        "The value of {}, \"{}\", holds HTML such as {}, which cards show as it is written. Write plain text.",
        text.tag,
        excerpt(&text.value, 100),
        excerpt(tag, 40)
    );
    let edits = page.replacements(|declared| {
        (declared.kind == ValueKind::Text && markup::leaked(&declared.value).is_some()).then_some(NewValue::Unknown)
    });
    Some(Diagnostic::new(&RULE, message).with_value(&text.value).with_edits(edits))
}

//! A value that ends at a quotation mark inside it.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "attribute-cut",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "A quotation mark ends a value early",
    when: "A bare quotation mark or apostrophe ends a value of the card early, or a value of several words has no quotation marks",
    fix: Some("Put the value in double quotation marks, and escape it: &quot; for each one inside."),
    goal: Goal::RewriteTag,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let values = &page.content().observations.card_values;
    let (cut, lost) = values.iter().find_map(|value| Some((value, value.lost.as_ref()?)))?;
    let value = excerpt(&cut.value, 100);
    let message = if cut.value.contains("<meta") || cut.value.contains("<link") {
        format!("The value of {}, \"{value}\", runs on into the next tag. Write its closing quotation mark.", cut.tag)
    } else {
        format!(
            "The value of {} ends early, as \"{value}\", and loses: {}. Put it in double quotation marks, and write &quot; for each one inside.",
            cut.tag,
            excerpt(lost.trim().trim_end_matches('.'), 60)
        )
    };
    let gap = if cut.uncleaned.ends_with(' ') { " " } else { "" };
    let edits = page.replacements(|declared| {
        declared.lost.as_ref()?;
        Some(declared.intended.clone().map_or(NewValue::Unknown, NewValue::Text))
    });
    Some(Diagnostic::new(&RULE, message).with_value(&format!("{}{gap}{lost}", cut.value)).with_edits(edits))
}

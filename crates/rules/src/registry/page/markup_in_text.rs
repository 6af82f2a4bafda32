//! HTML in a value that is shown as plain text.

use urlmeta_extract::ValueKind;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::markup;

pub static RULE: Rule = Rule {
    id: "markup-in-text",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "HTML shows as text",
    when: "A text of the card holds HTML such as `<p>…</p>`, and does not merely quote a tag",
    fix: Some("Strip the HTML from the text before it goes into the tag."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let (text, tag) = page.values(ValueKind::Text).find_map(|text| Some((text, markup::leaked(&text.value)?)))?;
    let message = format!(
        "The value of {}, \"{}\", holds HTML such as {}, which cards show as it is written. Write plain text.",
        text.tag,
        excerpt(&text.value, 100),
        excerpt(tag, 40)
    );
    Some(Fault::new(message).with_value(&text.value))
}

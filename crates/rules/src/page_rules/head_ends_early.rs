//! Something in the head that ends it for a parser, ahead of the preview tags.

use urlmeta_extract::StrayMarkup;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const PREVIEW_METAS: [&str; 9] = [
    "og:title",
    "og:image",
    "og:description",
    "og:url",
    "twitter:card",
    "twitter:title",
    "twitter:image",
    "twitter:description",
    "description",
];

pub static RULE: Rule = Rule {
    id: "head-ends-early",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "The head ends before the preview tags",
    when: "Text, or an element such as `<div>` or an `<img>` in `<noscript>`, ends the head before a preview tag, for a parser that runs no scripts",
    fix: Some("Put the preview tags first in <head>, and move what does not belong there into <body>."),
    goal: Goal::ClearHead,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let seen = &page.content().observations;
    let (stray, first_after) = seen.stray_in_head.as_ref()?;
    let is_late = |key: &&str| {
        let first = page.declarations.metas(key).find(|meta| !meta.tag.value.is_empty());
        // One that is after the written end of the head has another cause.
        first.is_some_and(|meta| meta.index >= *first_after && (meta.tag.in_head || !seen.has_whole_head))
    };
    let key = PREVIEW_METAS.into_iter().find(is_late)?;
    let (what, value) = match stray {
        // Analytics snippets put these in a `<noscript>`, where they look harmless.
        StrayMarkup::Tag(tag) if tag == "<img>" || tag == "<iframe>" => {
            (format!("The tag {tag}, even inside <noscript>,"), tag.as_str())
        }
        StrayMarkup::Tag(tag) => (format!("The tag {}", excerpt(tag, 40)), tag.as_str()),
        StrayMarkup::Text(text) if text.starts_with('\u{feff}') => ("A stray byte-order mark".to_owned(), "U+FEFF"),
        StrayMarkup::Text(text) if text.trim().is_empty() => {
            ("A no-break or other special space".to_owned(), text.as_str())
        }
        StrayMarkup::Text(text) => (format!("The text \"{}\"", excerpt(text, 40)), text.as_str()),
    };
    let message = format!(
        "{what} ends the head before the {key} tag, so a crawler that reads only the head misses that tag. Remove it, or move it into <body>."
    );
    Some(Diagnostic::new(&RULE, message).with_value(value))
}

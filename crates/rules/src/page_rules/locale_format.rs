//! An og:locale that is not in the form that Facebook documents.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue, TagEdit, TagName};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::locales::{corrected, is_well_formed};

pub static RULE: Rule = Rule {
    id: "locale-format",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "og:locale is not in the form ll_CC",
    when: "`og:locale` is not two small letters, an underscore and two capitals. Facebook has no `es_419`, `zh_Hans` or three-letter language",
    fix: Some("Write the language and country as in en_US."),
    goal: Goal::RewriteTag,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let locale = &page.content().metadata.locale;
    if locale.is_empty() || is_well_formed(locale) {
        return None;
    }
    let advice = match corrected(locale) {
        Some(corrected) => format!("Write {corrected}."),
        None => "Write the language and the country with two letters each, as in en_US.".to_owned(),
    };
    let message = format!(
        "The value of og:locale, \"{}\", is not in the form ll_CC that Facebook reads. {advice}",
        excerpt(locale, 40)
    );
    let edit = TagEdit::Set(TagName::Meta("og:locale"), corrected(locale).map_or(NewValue::Unknown, NewValue::Text));
    Some(Diagnostic::new(&RULE, message).with_value(locale).with_fix(advice).with_edits([edit]))
}

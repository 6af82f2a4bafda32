//! A value that a program or template never filled in.

use urlmeta_extract::{CardValue, ValueKind};
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::placeholders::{self, Context};

pub static RULE: Rule = Rule {
    id: "placeholder-text",
    level: Level::Error,
    loses: Loss::Truth,
    subject: Subject::Page,
    title: "A placeholder is left in the tags",
    when: "A value of the card is, or has as a part, what a program or template left behind: `undefined`, `[object Object]`, `{{ title }}`",
    fix: Some("Give the template the value that it lacks when the server renders the page."),
    goal: Goal::MendTemplate,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let context = context(page);
    for declared in &page.content().observations.card_values {
        let value = &declared.value;
        let Some(found) = find(page, declared, &context) else { continue };
        let part = if found == *value { "which".to_owned() } else { format!("in which {}", excerpt(&found, 60)) };
        let message = format!(
            "The value of {} is \"{}\", {part} was left behind by a program or template. Write the real value there.",
            declared.tag,
            excerpt(value, 200)
        );
        let edits = page.replacements(|declared| find(page, declared, &context).map(|_| NewValue::Unknown));
        return Some(Diagnostic::new(&RULE, message).with_value(value).with_edits(edits));
    }
    None
}

fn context<'a>(page: &Facts<'a>) -> Context<'a> {
    Context::new(page.values(ValueKind::Text).map(|text| text.value.as_str()), page.content().url.as_str())
}

/// The placeholder in one value.
fn find(page: &Facts<'_>, declared: &CardValue, context: &Context<'_>) -> Option<String> {
    let value = &declared.value;
    match declared.kind {
        ValueKind::Text => placeholders::in_text(value, context).map(str::to_owned),
        ValueKind::Image => placeholders::in_address(value, page.loaded_image(declared).is_some(), context),
        ValueKind::PageAddress => placeholders::in_address(value, false, context),
    }
}

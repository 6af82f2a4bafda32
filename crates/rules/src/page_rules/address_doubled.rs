//! The site's address, put before one that was whole already.

use urlmeta_extract::{CardValue, ValueKind};
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "address-doubled",
    level: Level::Error,
    loses: Loss::Truth,
    subject: Subject::Page,
    title: "The site's address stands before a full address",
    when: "An image or canonical address is the site's own with a full address after it, as `https://example.comhttps://…` is, and does not load",
    fix: Some("Have the template put the site's address only before a path."),
    goal: Goal::MendTemplate,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let values = &page.content().observations.card_values;
    let (declared, meant) = values.iter().find_map(|declared| Some((declared, meant_address(page, declared)?)))?;
    let shown = excerpt(meant, 200);
    let message = format!(
        "The address in {} is {}: the site's address was put before one that was whole already.",
        declared.tag,
        excerpt(&declared.value, 200)
    );
    let fix = format!("Write {shown} alone. Have the template put the site's address only before a path.");
    let edits = page.replacements(|declared| Some(NewValue::Text(meant_address(page, declared)?.to_owned())));
    Some(Diagnostic::new(&RULE, message).with_value(&page.address_of(declared)).with_fix(fix).with_edits(edits))
}

pub(super) fn meant_address<'v>(page: &Facts<'_>, declared: &'v CardValue) -> Option<&'v str> {
    let (_, rest) = declared.value.split_once("://").filter(|_| declared.kind != ValueKind::Text)?;
    let second = ["https://", "http://"].iter().filter_map(|scheme| rest.find(scheme)).min()?;
    let (before, meant) = rest.split_at(second);
    let (host, path) = before.split_once('/').unwrap_or((before, ""));
    if host.is_empty() || before.contains(['?', '#']) {
        return None;
    }
    // An image service takes a full address in its path too, so there it counts only once the request has failed.
    let has_failed = page.requested_image(declared).is_some_and(|image| image.is_broken());
    let is_on_site = page.url().authority() == host;
    let is_at_fault = !before.contains('/')
        || is_on_site && (has_failed || declared.kind == ValueKind::PageAddress && path.is_empty());
    is_at_fault.then_some(meant)
}

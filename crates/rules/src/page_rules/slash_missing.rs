//! The site's address and a path, joined without the slash between them.

use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::address_doubled;
use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};
use crate::signs::hosts;

pub static RULE: Rule = Rule {
    id: "slash-missing",
    level: Level::Error,
    loses: Loss::Truth,
    subject: Subject::Page,
    title: "The slash after the site's host is missing",
    when: "An image or canonical address runs on from the site's own host, as `https://example.comcard.png` does",
    fix: Some("Put a slash between the site's address and the path where the template joins them."),
    goal: Goal::MendTemplate,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let own = page.url();
    for declared in page.values(ValueKind::Image).chain(page.values(ValueKind::PageAddress)) {
        let Some(url) = page.declarations.address(&declared.value) else { continue };
        let Some(host) = hosts::run_on_host(&url, own) else { continue };
        if page.loaded_image(declared).is_some() || address_doubled::meant_address(page, declared).is_some() {
            continue;
        }
        let message = format!(
            "The address in {} is {}, which has no slash after {host} and so names another host. Add the slash.",
            declared.tag,
            excerpt(&declared.value, 200)
        );
        return Some(Diagnostic::new(&RULE, message).with_value(url.as_str()));
    }
    None
}

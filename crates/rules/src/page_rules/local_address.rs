//! An address on a developer's machine that was left in the tags.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::hosts::Leftover;

pub static RULE: Rule = Rule {
    id: "local-address",
    level: Level::Error,
    loses: Loss::Truth,
    subject: Subject::Page,
    title: "A local address is left in the tags",
    when: "An image or canonical address is on `localhost`, a private IP address, `.local`, `.test` or the like, and the page is not",
    fix: Some("Build the site with its production address."),
    goal: Goal::SetSiteAddress,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let (tag, written) = page.leftover(Leftover::Local)?;
    let message = format!(
        "The address in {tag} is {}, which only a developer's machine can reach. Write the production address.",
        excerpt(written, 200)
    );
    let edits = page.replace_leftovers(Leftover::Local, &NewValue::OwnAddress);
    Some(Diagnostic::new(&RULE, message).with_value(written).with_edits(edits))
}

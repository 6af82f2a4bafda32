//! A stand-in for the site's address that was left in the tags.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::hosts::Leftover;

pub static RULE: Rule = Rule {
    id: "placeholder-address",
    level: Level::Error,
    loses: Loss::Truth,
    subject: Subject::Page,
    title: "The site's address was never set",
    when: "An image or canonical address is on a reserved or dotless host that is not the page's, such as `example.com` or `sveltekit-prerender`. In a site check, also where every `og:url` is on another host than `--base-url`",
    fix: Some("Set the site's public address in its generator's settings, and build again."),
    goal: Goal::SetSiteAddress,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let (tag, written) = page.leftover(Leftover::Placeholder)?;
    let message = format!(
        "The address in {tag} is {}, whose host is a placeholder: the site's address was never set. Write the production address.",
        excerpt(written, 200)
    );
    let edits = page.replace_leftovers(Leftover::Placeholder, &NewValue::OwnAddress);
    Some(Diagnostic::new(&RULE, message).with_value(written).with_edits(edits))
}

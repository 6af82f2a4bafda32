//! A link that leads every visitor to a sign-in or consent page.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;
use urlmeta_model::unfurl::Wall;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};
use crate::signs::walls;

pub static RULE: Rule = Rule {
    id: "sign-in-wall",
    level: Level::Error,
    loses: Loss::Card,
    subject: Subject::Page,
    title: "The link leads to a sign-in or consent page",
    when: "The address redirects to a page that asks visitors to sign in or consent, and was not itself such a page",
    fix: Some(
        "Serve the page's preview tags at its own address to visitors who have no cookie. The rest of the page can stay behind the wall.",
    ),
    goal: Goal::PassChallenge,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let kind = if walls::detour(page.document)? == Wall::Consent { "consent" } else { "sign-in" };
    let message = format!(
        "The address redirects to a {kind} page, {}. Crawlers cannot get past it, so they show that page's card or none.",
        excerpt(page.url().as_str(), 200)
    );
    Some(Diagnostic::new(&RULE, message).with_value(&page.url()[..url::Position::AfterPath]))
}

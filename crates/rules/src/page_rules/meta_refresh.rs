//! A redirect that browsers follow and crawlers may not.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "meta-refresh",
    level: Level::Warning,
    loses: Loss::Insight,
    subject: Subject::Page,
    title: "The page redirects with a meta refresh",
    when: "The page redirects by meta refresh, which is not followed",
    fix: Some("Use an HTTP redirect."),
    goal: Goal::RedirectByHttp,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let target = target(page)?;
    let message = format!(
        "A meta refresh sends browsers on to {}, but crawlers may stop at this page, as urlmeta did. Use an HTTP redirect.",
        excerpt(target, 200)
    );
    Some(Diagnostic::new(&RULE, message).with_value(target))
}

/// The address in `0; url=/next`. A refresh without one only reloads the page.
pub(super) fn target<'a>(page: &Facts<'a>) -> Option<&'a str> {
    let content = page.content().observations.refresh.as_deref()?;
    let after_delay = content.trim_start_matches(|c: char| c.is_ascii_digit() || ".;, ".contains(c));
    let quoted = match after_delay.split_once('=') {
        Some((name, value)) if name.trim().eq_ignore_ascii_case("url") => value,
        _ => after_delay,
    };
    let target = quoted.trim_matches([' ', '\'', '"']);
    if target.is_empty() { None } else { Some(target) }
}

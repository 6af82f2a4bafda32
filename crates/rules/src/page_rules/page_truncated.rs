//! A page of which only the start was read.

use urlmeta_model::Level;
use urlmeta_model::text::weight;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::document::Cut;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const STALLED: &str = "The page stopped arriving before its end, so later tags were not seen. Crawlers give up too: put the tags at the top of <head>, and have the server finish its answer.";

pub static RULE: Rule = Rule {
    id: "page-truncated",
    level: Level::Warning,
    loses: Loss::Insight,
    subject: Subject::Page,
    title: "The page is too large to read whole",
    when: "Only the first `MAX_HTML_BYTES` were read, or the rest of the page stopped arriving",
    fix: Some("Move inline scripts, styles and images into files."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let fault = match page.document.delivery.cut? {
        Cut::AtSize(limit) => Diagnostic::new(
            &RULE,
            format!(
                "Only the first {} of the page were read, so later tags were not seen. Crawlers stop early too: put the tags at the top of <head>.",
                weight(limit as u64)
            ),
        ),
        Cut::Stalled => Diagnostic::new(&RULE, STALLED).with_fix("Have the server finish its answer promptly."),
    };
    Some(fault)
}

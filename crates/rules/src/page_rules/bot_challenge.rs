//! Bot protection that answers as if it were the page.

use urlmeta_model::Level;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const MESSAGE: &str =
    "This is a bot protection page, not the real one, and platforms' crawlers may get it too. Let them through.";

pub static RULE: Rule = Rule {
    id: "bot-challenge",
    level: Level::Warning,
    loses: Loss::Card,
    subject: Subject::Page,
    title: "Bot protection answers in place of the page",
    when: "A bot protection page was served as a success",
    fix: Some("Let crawlers through."),
    goal: Goal::PassChallenge,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    page.document.is_bot_challenge().then(|| Diagnostic::new(&RULE, MESSAGE))
}

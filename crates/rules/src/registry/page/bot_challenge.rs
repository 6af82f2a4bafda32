//! Bot protection that answers as if it were the page.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

const MESSAGE: &str = "This is a bot protection page, not the real one, and platforms' crawlers may get it too. Let them through, or check the page from your own machine with urlmeta inspect.";

pub static RULE: Rule = Rule {
    id: "bot-challenge",
    level: Level::Warning,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "Bot protection answers in place of the page",
    when: "A bot protection page was served as a success",
    fix: Some("Let crawlers through."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    page.document.is_bot_challenge().then(|| Fault::new(MESSAGE))
}

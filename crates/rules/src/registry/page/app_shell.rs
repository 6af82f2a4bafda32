//! A single-page app that sends no tags of its own.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault, meta_refresh};
use crate::registry::{Rule, Subject};

const MESSAGE: &str = "The page is an empty shell that scripts fill in, and crawlers run no scripts. Preview tags must come from the server: prerender them for each path.";

pub static RULE: Rule = Rule {
    id: "app-shell",
    level: Level::Warning,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "The page is an empty shell",
    when: "Scripts, no preview tags and under 100 bytes of text; see [Single-page apps](single-page-apps.md)",
    fix: Some("Prerender each path's tags on the server."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    if page.content().observations.has_preview_tags || !page.document.is_shell() {
        return None;
    }
    let has_other_cause = page.document.is_bot_challenge()
        || meta_refresh::target(page).is_some()
        || page.document.delivery.cut.is_some();
    if has_other_cause { None } else { Some(Fault::new(MESSAGE)) }
}

//! A preview image that urlmeta could not finish checking.

use urlmeta_model::Level;

use super::Facts;
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-unchecked",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image was not checked",
    when: "The time ran out during the image request",
    fix: Some("Check again where the image can be requested."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<String> {
    page.unbroken_image()?.probe.unchecked.clone()
}

//! A preview image that urlmeta could not finish checking.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-unchecked",
    level: Level::Warning,
    impact: Impact::Cosmetic,
    subject: Subject::Image,
    title: "The image was not checked",
    when: "The time ran out during the image request",
    fix: Some("Check again where the image can be requested."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let probe = &page.unbroken_image()?.probe;
    Some(Fault::new(probe.unchecked.as_ref()?).with_value(&probe.url))
}

//! A preview image that does not load.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-broken",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Image,
    title: "The image does not load",
    when: "The image is not 2xx, is not an image, is refused by the guard, or its server cannot be reached",
    fix: Some("Point the tag at a public PNG or JPEG file."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let probe = &page.image()?.probe;
    let reason = probe.error.as_ref()?;
    let message = format!("The image cannot be loaded. {reason}");
    Some(Fault::new(message).with_value(&probe.url))
}

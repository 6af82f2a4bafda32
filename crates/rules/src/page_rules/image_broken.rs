//! A preview image that does not load.

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::IMAGE_BROKEN;
use crate::rule::Rule;

pub static RULE: Rule = Rule {
    when: "The image is not 2xx, is not an image, is refused by the guard, or its server cannot be reached",
    ..IMAGE_BROKEN
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let probe = &page.image()?.probe;
    let reason = probe.error.as_ref()?;
    let message = format!("The image cannot be loaded. {reason}");
    Some(Diagnostic::new(&RULE, message).with_value(&probe.url))
}

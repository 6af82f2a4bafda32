//! A preview image that urlmeta could not finish checking.

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::IMAGE_UNCHECKED;
use crate::rule::Rule;

pub static RULE: Rule = Rule { when: "The time ran out during the image request", ..IMAGE_UNCHECKED };

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let probe = &page.unbroken_image()?.probe;
    Some(Diagnostic::new(&RULE, probe.unchecked.as_ref()?).with_value(&probe.url))
}

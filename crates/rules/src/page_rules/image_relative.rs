//! A preview image whose address is not written in full.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::IMAGE_RELATIVE;
use crate::rule::{Loss, Rule};

pub static RULE: Rule =
    Rule { level: Level::Warning, loses: Loss::Polish, when: "The image's address is not absolute", ..IMAGE_RELATIVE };

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let written = page.content().observations.relative_image.as_ref()?;
    let message = format!(
        "The image's address, {}, is relative, which not every platform resolves. Write it in full, from https://.",
        excerpt(written.trim(), 200)
    );
    Some(Diagnostic::new(&RULE, message).with_value(written.trim()))
}

//! A preview image whose address is not written in full.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::Facts;
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-relative",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image's address is relative",
    when: "The image's address is not absolute",
    fix: Some("Write the address in full, from https://."),
    is_fixed_by_snippet: true,
};

pub(super) fn check(page: &Facts<'_>) -> Option<String> {
    let written = page.content().observations.relative_image.as_ref()?;
    Some(format!(
        "The image's address, {}, is relative, which not every platform resolves. Write it in full, from https://.",
        excerpt(written.trim(), 200)
    ))
}

//! A preview image whose address is not written in full.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-relative",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Image,
    title: "The image's address is relative",
    when: "The image's address is not absolute",
    fix: Some("Write the address in full, from https://."),
    is_fixed_by_snippet: true,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let written = page.content().observations.relative_image.as_ref()?;
    let message = format!(
        "The image's address, {}, is relative, which not every platform resolves. Write it in full, from https://.",
        excerpt(written.trim(), 200)
    );
    Some(Fault::new(message).with_value(written.trim()))
}

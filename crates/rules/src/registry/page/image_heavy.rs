//! A preview image that loads slowly.

use urlmeta_model::Level;
use urlmeta_model::text::byte_size;

use super::Facts;
use crate::registry::{Rule, Subject};

const HEAVY_BYTES: u64 = 1024 * 1024;

pub static RULE: Rule = Rule {
    id: "image-heavy",
    level: Level::Warning,
    subject: Subject::Image,
    title: "The image is over 1 MB",
    when: "The image is over 1 MB",
    fix: Some("Compress the image."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<String> {
    let image = page.unbroken_image()?;
    if image.probe.at_least_bytes <= HEAVY_BYTES {
        return None;
    }
    let qualifier = if image.bytes.is_some() { "" } else { "more than " };
    let weight = byte_size(image.probe.at_least_bytes);
    Some(format!("The image weighs {qualifier}{weight}. Over 1 MB it loads slowly and some apps drop it; compress it."))
}

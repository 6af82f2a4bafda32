//! A preview image at a signed address that lapses.

use jiff::SignedDuration;
use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};
use crate::signs::signed_address;

/// Some services must have an expiry, and sites then choose a distant one.
const LASTING: SignedDuration = SignedDuration::from_hours(5 * 365 * 24);

pub static RULE: Rule = Rule {
    id: "image-expires",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Image,
    title: "The image's address expires",
    when: "The image's address is signed, and has lapsed or will within five years",
    fix: Some("Serve the image from a public address that has no expiry."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    for image in page.values(ValueKind::Image) {
        let Some(expiry) = signed_address::expiry(&image.value) else { continue };
        let left = page.evidence.now.duration_until(expiry);
        if left > LASTING {
            continue;
        }
        let message = format!(
            "The address in {}, {}, is signed and {} on {}; after that, a platform that fetches it gets no picture. Copy the image to a public address with no expiry, and write that.",
            image.tag,
            excerpt(&image.value, 120),
            if left.is_negative() { "lapsed" } else { "lapses" },
            expiry.strftime("%Y-%m-%d")
        );
        return Some(Diagnostic::new(&RULE, message).with_value(&page.address_of(image)));
    }
    None
}

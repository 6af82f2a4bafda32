//! A preview image that most cards will crop.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

const GOOD_RATIOS: std::ops::RangeInclusive<f64> = 1.5..=2.3;

pub static RULE: Rule = Rule {
    id: "image-ratio",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Image,
    title: "The image's shape does not fit the card",
    when: "Width to height is outside 1.5 to 2.3; the ideal is 1.91",
    fix: Some("Use an image of 1200 × 630."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let probe = &page.unbroken_image()?.probe;
    let (width, height) = probe.width.zip(probe.height)?;
    if is_good(width, height) {
        return None;
    }
    let ratio = f64::from(width) / f64::from(height);
    let message = format!(
        "The image is {width} × {height} ({ratio:.2}:1), so cards will crop it. The ideal is 1.91:1, such as 1200 × 630."
    );
    Some(Fault::new(message).with_value(&probe.url))
}

pub(crate) fn is_good(width: u32, height: u32) -> bool {
    GOOD_RATIOS.contains(&(f64::from(width) / f64::from(height)))
}

//! A preview image that most cards will crop.

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::IMAGE_RATIO;
use crate::platforms::strictest;
use crate::rule::Rule;

pub static RULE: Rule = Rule { when: "Width to height is outside 1.5 to 2.3; the ideal is 1.91", ..IMAGE_RATIO };

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let probe = &page.unbroken_image()?.probe;
    let (width, height) = probe.width.zip(probe.height)?;
    if strictest::has_good_ratio(width, height) {
        return None;
    }
    let ratio = f64::from(width) / f64::from(height);
    let message = format!(
        "The image is {width} × {height} ({ratio:.2}:1), so cards will crop it. The ideal is 1.91:1, such as 1200 × 630."
    );
    Some(Diagnostic::new(&RULE, message).with_value(&probe.url))
}

//! A preview image that does not load.

use urlmeta_extract::ValueKind;

use super::facts::Facts;
use crate::dead_image;
use crate::diagnostic::Diagnostic;
use crate::evidence::SideRequest;
use crate::platforms::rules::IMAGE_BROKEN;
use crate::rule::Rule;

pub static RULE: Rule = Rule {
    when: "The image is not 2xx, is not an image, is refused by the guard, or its server cannot be reached",
    ..IMAGE_BROKEN
};

/// The addresses that may have been meant in place of those that do not load.
pub(super) fn wanted(page: &Facts<'_>) -> Vec<SideRequest> {
    let images = page.values(ValueKind::Image).filter_map(|declared| page.requested_image(declared));
    images
        .flat_map(|image| dead_image::likely_addresses(image, page.url()))
        .map(|(url, _)| SideRequest::Image(url))
        .collect()
}

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let image = page.image()?;
    let message = format!("The image cannot be loaded. {}", image.probe.error.as_ref()?);
    let diagnostic = Diagnostic::new(&RULE, message).with_value(&image.probe.url);
    Some(dead_image::with_remedy(diagnostic, image, page.url(), page.evidence))
}

//! Warnings about the preview image.

use urlmeta_model::text::{byte_size, excerpt};
use urlmeta_model::{Rule, Warning};

use crate::net::{Document, Probe};
use urlmeta_extract::Document as Extraction;

const HEAVY_BYTES: u64 = 1024 * 1024;
const GOOD_RATIOS: std::ops::RangeInclusive<f64> = 1.5..=2.3;

pub(super) fn warnings(extraction: &Extraction, document: &Document, probe: Option<&Probe>) -> Vec<Warning> {
    let mut warnings = Vec::from_iter(probe.and_then(failure));
    let mut warn = |rule, message: String| warnings.push(Warning::new(rule, message));

    if let Some(written) = &extraction.observations.relative_image {
        warn(
            Rule::ImageRelative,
            format!(
                "The image's address, {}, is relative, which not every platform resolves. Write it in full, from https://.",
                excerpt(written.trim(), 200)
            ),
        );
    }
    if document.url.scheme() == "https" && extraction.metadata.image.starts_with("http:") {
        warn(Rule::ImageInsecure, "The image is on http:// while the page is on https://, so some apps will not load it. Serve it over https.".into());
    }
    let Some(probe) = probe.filter(|probe| probe.error().is_none()) else {
        return warnings;
    };
    if let (Some(width), Some(height)) = (probe.info.width, probe.info.height) {
        let ratio = f64::from(width) / f64::from(height);
        if !GOOD_RATIOS.contains(&ratio) {
            warn(
                Rule::ImageRatio,
                format!(
                    "The image is {width} × {height} ({ratio:.2}:1), so cards will crop it. The ideal is 1.91:1, such as 1200 × 630."
                ),
            );
        }
    }
    if probe.at_least_bytes > HEAVY_BYTES {
        let qualifier = if probe.info.bytes.is_some() { "" } else { "more than " };
        warn(
            Rule::ImageHeavy,
            format!(
                "The image weighs {qualifier}{}. Over 1 MB it loads slowly and some apps drop it; compress it.",
                byte_size(probe.at_least_bytes)
            ),
        );
    }
    warnings
}

fn failure(probe: &Probe) -> Option<Warning> {
    let broken = |reason| Warning::new(Rule::ImageBroken, format!("The image cannot be loaded. {reason}"));
    probe.error().map(broken).or_else(|| Some(Warning::new(Rule::ImageUnchecked, probe.unchecked()?)))
}

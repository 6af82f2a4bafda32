//! Reads the size of an SVG image from its root element.

use crate::scan::{Attribute, first_tag};

/// The root element follows at most a prolog and a few comments.
pub(crate) const HEAD_BYTES: usize = 16 * 1024;

/// `None` if `start` is no SVG, and `Some(None)` if it is one without a size.
pub(crate) fn size(start: &[u8]) -> Option<Option<(u32, u32)>> {
    let root = first_tag(&start[..start.len().min(HEAD_BYTES)]).filter(|tag| tag.name.as_slice() == b"svg")?;
    let length = |attribute| pixels(&root.get(attribute)?);
    let view_box = root.get(Attribute::ViewBox).and_then(|text| {
        let mut numbers = text.split([' ', ',', '\t', '\n']).filter(|part| !part.is_empty()).skip(2).map(pixels);
        numbers.next()?.zip(numbers.next()?)
    });
    let size = match (length(Attribute::Width), length(Attribute::Height), view_box) {
        (Some(width), Some(height), _) => Some((width, height)),
        (Some(width), None, Some((across, down))) => Some((width, width * down / across)),
        (None, Some(height), Some((across, down))) => Some((height * across / down, height)),
        _ => view_box,
    };
    Some(size.map(|(width, height)| (width.round() as u32, height.round() as u32)))
}

/// `None` for a relative length such as `100%`.
fn pixels(length: &str) -> Option<f64> {
    const UNITS: [(&str, f64); 6] =
        [("px", 1.0), ("pt", 96.0 / 72.0), ("in", 96.0), ("cm", 96.0 / 2.54), ("mm", 96.0 / 25.4), ("", 1.0)];
    let scaled =
        UNITS.iter().find_map(|(unit, scale)| Some(length.trim().strip_suffix(unit)?.parse::<f64>().ok()? * scale));
    scaled.filter(|pixels| pixels.is_finite() && *pixels > 0.0)
}

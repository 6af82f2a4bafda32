//! Measures texts and pictures as the limits count them.

use super::limits::Length;

/// A crop that keeps less of the picture than this is reported.
pub(crate) const MIN_PERCENT_KEPT: u64 = 80;

pub(crate) fn fits(value: &str, length: Length) -> bool {
    let (size, most, _) = measure(value, length);
    size <= most
}

/// The text's size, the limit, and their unit.
pub(crate) fn measure(value: &str, length: Length) -> (usize, usize, &'static str) {
    match length {
        Length::Chars(most) => (value.chars().count(), most, "characters"),
        Length::Bytes(most) => (value.len(), most, "bytes of UTF-8"),
        Length::Width(most, font) => (arial_width(value, font), most, "pixels, by estimate"),
    }
}

/// How much of an image is left once it is cropped to a ratio.
pub(crate) fn percent_kept(width: u64, height: u64, ratio_hundredths: u64) -> Option<u64> {
    // Both in hundredths of a pixel, at the image's own height.
    let image_width = 100 * width;
    let card_width = ratio_hundredths * height;
    (100 * image_width.min(card_width)).checked_div(image_width.max(card_width))
}

/// In pixels, from the widths of a few classes of letter.
fn arial_width(text: &str, font_pixels: usize) -> usize {
    let hundredths_of_em = |c: char| match c {
        'i' | 'j' | 'l' | '\'' | '|' => 22,
        ' ' | 'f' | 't' | 'I' | 'r' | '.' | ',' | ':' | ';' | '!' | '/' | '-' | '(' | ')' => 29,
        'm' | 'M' | 'W' => 86,
        'w' | 'A'..='Z' => 69,
        '\u{2e80}'.. | '—' => 100,
        _ => 54,
    };
    text.chars().map(hundredths_of_em).sum::<usize>() * font_pixels / 100
}

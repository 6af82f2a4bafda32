//! Turns places in a decoded page into places in the bytes that were served.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use urlmeta_model::Tag;

/// `tags` are in order, and placed in `decoded`, which came from `body`.
pub(crate) fn to_source(tags: &mut [Tag], decoded: &str, body: &[u8], encoding: &Encoding) {
    let bom = Encoding::for_bom(body).map_or(0, |(_, length)| length);
    if std::ptr::eq(decoded.as_bytes(), &body[bom..]) {
        for tag in tags {
            tag.offset += bom;
        }
        return;
    }
    // A tag starts and ends with a bracket, and the nth bracket is the same one in both forms.
    let width = if encoding == UTF_16LE || encoding == UTF_16BE { 2 } else { 1 };
    let is_bracket = |unit: &[u8]| match unit {
        [low, 0] if encoding == UTF_16LE => matches!(low, b'<' | b'>'),
        [0, low] if encoding == UTF_16BE => matches!(low, b'<' | b'>'),
        _ => matches!(unit, b"<" | b">"),
    };
    let in_source = body.chunks(width).enumerate().filter(|(_, unit)| is_bracket(unit)).map(|(index, _)| index * width);
    let in_decoded =
        decoded.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'<' | b'>')).map(|(index, _)| index);
    let mut brackets = in_decoded.zip(in_source).peekable();
    let mut source_of = |place: usize| {
        while brackets.next_if(|&(decoded, _)| decoded < place).is_some() {}
        brackets.peek().map_or(body.len().saturating_sub(width), |&(_, source)| source)
    };
    for tag in tags {
        let start = source_of(tag.offset);
        let last_bracket = source_of((tag.offset + tag.length).saturating_sub(1));
        tag.offset = start;
        tag.length = last_bracket + width - start;
    }
}

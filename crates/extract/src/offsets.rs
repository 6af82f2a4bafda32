//! Turns places in a decoded page into places in the bytes that were served.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::tag::Tag;

/// `tags` are in order, and placed in `decoded`, which came from `body`.
pub(crate) fn move_to_source(tags: &mut [Tag], decoded: &str, body: &[u8], encoding: &'static Encoding) {
    let mut to_source = to_source(decoded, body, encoding);
    for tag in tags {
        tag.set_place(to_source(tag.span()), tag.in_head);
    }
}

/// Returns a function that takes spans of `decoded`, in order, and gives those of `body`, which it came from.
pub(crate) fn to_source(
    decoded: &str,
    body: &[u8],
    encoding: &'static Encoding,
) -> impl FnMut(Range<usize>) -> Range<usize> {
    let bom = Encoding::for_bom(body).map_or(0, |(_, length)| length);
    let is_unchanged = std::ptr::eq(decoded.as_bytes(), &body[bom..]);
    // A tag starts and ends with a bracket, and the nth bracket is the same one in both forms.
    let width = if encoding == UTF_16LE || encoding == UTF_16BE { 2 } else { 1 };
    let unit_start = move |at: usize| {
        let start = at - at % width;
        match body.get(start..start + width)? {
            [_] => Some(start),
            [_, 0] if encoding == UTF_16LE => Some(start),
            [0, _] if encoding == UTF_16BE => Some(start),
            _ => None,
        }
    };
    let in_source = memchr::memchr2_iter(b'<', b'>', body).filter_map(unit_start);
    let in_decoded = memchr::memchr2_iter(b'<', b'>', decoded.as_bytes());
    let mut brackets = in_decoded.zip(in_source).peekable();
    let mut source_of = move |place: usize| {
        while brackets.next_if(|&(decoded, _)| decoded < place).is_some() {}
        brackets.peek().map_or(body.len().saturating_sub(width), |&(_, source)| source)
    };
    move |span| {
        if is_unchanged {
            return span.start + bom..span.end + bom;
        }
        let start = source_of(span.start);
        let last_bracket = source_of(span.end.saturating_sub(1));
        start..last_bracket + width
    }
}

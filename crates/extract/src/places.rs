//! Where to write in a page, for a program that changes its tags.

use std::ops::Range;

use encoding_rs::Encoding;

use crate::offsets;
use crate::scan::top;
pub use crate::scan::top::Top;
use crate::tag::Tag;

/// The top of the head, in the page's own bytes. `None` for a fragment.
pub fn top_of_head(body: &[u8], encoding: &'static Encoding) -> Option<Top> {
    let html = encoding.decode_with_bom_removal(body).0;
    let found = top::find(&html)?;
    let Some(bracket) = found.offset.checked_sub(1) else {
        return Some(Top { offset: Encoding::for_bom(body).map_or(0, |(_, length)| length), ..found });
    };
    let offset = offsets::to_source(&html, body, encoding)(bracket..found.offset).end;
    Some(Top { offset, ..found })
}

/// Where a `<meta>` has its content, or a `<link>` its address, with any quotation marks. `markup` is the tag's own.
pub fn value_in(markup: &str, tag: &Tag) -> Option<Range<usize>> {
    let value = tag.value_range.clone()?;
    match markup.get(..value.start)?.chars().next_back()? {
        quote @ ('"' | '\'') => markup.get(value.end..)?.starts_with(quote).then(|| value.start - 1..value.end + 1),
        _ => markup.get(value.end..)?.starts_with([' ', '\t', '\r', '\n', '>']).then_some(value),
    }
}

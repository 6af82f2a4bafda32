//! Cleans text from a page.

use urlmeta_model::text::cut;

/// Stands where two elements touch and styles may set them apart, as in `<b>By</b><a>Example Desk</a>`.
/// It is a control character, so cleaning drops it.
pub(crate) const SEAM: char = '\u{1f}';

/// Collapses white space and drops control characters.
pub(crate) fn one_line(text: &str) -> String {
    if has_single_spaces(text.as_bytes()) && !may_need_cleaning(text) {
        return text.trim().to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_whitespace() {
            if !line.is_empty() && !line.ends_with(' ') {
                line.push(' ');
            }
        } else if !c.is_control() && c != '\u{feff}' {
            line.push(c);
        }
    }
    line.truncate(line.trim_end().len());
    line
}

/// Drops the control characters that are not white space.
pub(crate) fn with_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !c.is_whitespace() || c == '\u{feff}', "")
}

/// An address as written, less the line breaks and tabs that the URL standard drops, and other control characters.
pub(crate) fn address(text: &str) -> String {
    if is_printable_ascii(text) {
        return text.trim().to_owned();
    }
    text.trim().replace(|c: char| c.is_control() || c == '\u{feff}', "")
}

/// Whether there is no run of spaces and no byte below a space. Most text is like that, and needs no cleaning.
///
/// This and the next checks fold over all the bytes, because a loop that never stops early is compiled to vector code.
pub(crate) fn has_single_spaces(text: &[u8]) -> bool {
    let Some((last, _)) = text.split_last() else { return true };
    let pairs = text.iter().zip(&text[1..]);
    pairs.fold(*last >= b' ', |is_plain, (&byte, &next)| is_plain & (byte >= b' ') & ((byte != b' ') | (next != b' ')))
}

/// Whether it has the first byte of a control character or of white space, beyond those up to the ASCII space.
fn may_need_cleaning(text: &str) -> bool {
    text.bytes().fold(false, |may, byte| may | matches!(byte, 0x7f | 0xc2 | 0xe1..=0xe3 | 0xef))
}

fn is_printable_ascii(text: &str) -> bool {
    text.bytes().fold(true, |is_printable, byte| is_printable & (b' '..=b'~').contains(&byte))
}

/// One line of at most `max_chars`, unless nothing is left.
pub(crate) fn usable(text: &str, max_chars: usize) -> Option<String> {
    let line = one_line(text);
    let is_visible = |c: char| !matches!(c, ' ' | '\u{200b}'..='\u{200f}' | '\u{2060}');
    line.contains(is_visible).then(|| cut(&line, max_chars).trim_end().to_owned())
}

/// Decodes character references as in an attribute, where `?a=1&copy=2` stays as it is.
pub fn decode_entities(text: &str) -> String {
    htmlize::unescape_attribute(text).into_owned()
}

/// A character reference that is still in `text` after decoding.
pub fn leftover_entity(text: &str) -> Option<&str> {
    text.match_indices('&').find_map(|(start, _)| {
        let name = text[start + 1..].split(|c: char| !c.is_ascii_alphanumeric() && c != '#').next()?;
        let entity = text.get(start..start + name.len() + 2).filter(|entity| entity.ends_with(';'))?;
        (decode_entities(entity) != entity).then_some(entity)
    })
}

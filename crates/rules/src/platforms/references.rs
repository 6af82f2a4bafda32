//! Decodes the character references that are left in a text after HTML's own decoding.
//!
//! The whole table of names would be a large part of the web app, so only those of Latin-1 and of common punctuation
//! are known. Any other stays as it is written.

/// From U+00A0 on.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
    sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
    Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde \
    Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave \
    uacute ucirc uuml yacute thorn yuml";
const OTHER_NAMES: &str = "amp lt gt quot apos lsquo rsquo sbquo ldquo rdquo bdquo lsaquo rsaquo ndash mdash hellip \
    bull euro trade larr rarr OElig oelig Scaron scaron";
const OTHER_CHARACTERS: &str = "&<>\"'‘’‚“”„‹›–—…•€™←→ŒœŠš";
/// Between the ampersand and the semicolon.
const MAX_NAME_BYTES: usize = 8;

pub(super) fn decode(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match leading_reference(piece) {
            Some((character, rest)) => {
                decoded.push(character);
                decoded.push_str(rest);
            }
            None => {
                decoded.push('&');
                decoded.push_str(piece);
            }
        }
    }
    decoded
}

/// Whether decoding puts a quotation mark in `text`.
pub(super) fn hides_a_quote(text: &str) -> bool {
    let is_quote = |piece: &str| {
        let may_be_one = piece.starts_with('#') || piece.starts_with("quot;");
        may_be_one && leading_reference(piece).is_some_and(|(character, _)| character == '"')
    };
    text.split('&').skip(1).any(is_quote)
}

/// `piece` is what follows an ampersand.
fn leading_reference(piece: &str) -> Option<(char, &str)> {
    let (name, rest) = piece.split_once(';').filter(|(name, _)| name.len() <= MAX_NAME_BYTES)?;
    let character = match name.strip_prefix('#') {
        Some(number) => numbered(number)?,
        None => named(name)?,
    };
    Some((character, rest))
}

fn numbered(number: &str) -> Option<char> {
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?).filter(|character| character.is_whitespace() || !character.is_control())
}

fn named(name: &str) -> Option<char> {
    let mut known = OTHER_NAMES.split(' ').zip(OTHER_CHARACTERS.chars()).chain(LATIN_1.split(' ').zip('\u{a0}'..));
    known.find(|(known, _)| *known == name).map(|(_, character)| character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_name_means_what_html_says() {
        for name in OTHER_NAMES.split(' ').chain(LATIN_1.split(' ')) {
            let reference = format!("&{name};");
            assert_eq!(decode(&reference), urlmeta_extract::decode_entities(&reference));
        }
    }

    #[test]
    fn decodes_once_and_leaves_the_rest() {
        assert_eq!(decode("&amp;amp; &#8217;&#x41; R&D; &#27; &#xD800; &"), "&amp; ’A R&D; &#27; &#xD800; &");
    }
}

//! Shortens a text as a platform's server does, with the mark that it adds.

use urlmeta_model::text::cut;

use super::reading::{Origin, Part, Reader};
use crate::platforms::limits::{PageLimit, Shortening, Text};

/// A summary takes a word that is too long for it only while it is shorter than this.
const LEAST_SUMMARY_CHARS: usize = 200;
const SEPARATORS: [char; 4] = ['-', '|', ':', '・'];

impl Shortening {
    pub fn most(self) -> usize {
        match self {
            Self::Chars(most, _) | Self::CodeUnits(most, _) | Self::AtSpace(most, _) | Self::Summary(most) => most,
        }
    }

    /// `None` where the text fits.
    fn apply(self, text: &str) -> Option<String> {
        let is_over = |most| cut(text, most).len() < text.len();
        match self {
            Self::Chars(most, mark) => is_over(most).then(|| format!("{}{mark}", cut(text, most))),
            Self::CodeUnits(most, mark) => {
                let mut units = 0;
                let (end, _) = text.char_indices().find(|(_, character)| {
                    units += character.len_utf16();
                    units > most
                })?;
                Some(format!("{}{mark}", &text[..end]))
            }
            Self::AtSpace(most, mark) => is_over(most).then(|| {
                let words = cut(text, most + 1).rsplit_once(' ').map(|(words, _)| words);
                format!("{}{mark}", words.unwrap_or(cut(text, most)))
            }),
            Self::Summary(most) => summary(text, most),
        }
    }
}

/// The platform's text for a part with its white space as written, and whether it was shortened.
pub(super) fn spaced(reader: Reader<'_, '_>, text: Text) -> Option<(String, bool)> {
    let found = reader.find(Part::from(text))?;
    let mut whole = reader.spaced_text(found);
    let shortening = reader.platform.page_checks.iter().find_map(|check| match check.limit {
        PageLimit::Shortened(own, shortening) if own == text => Some(shortening),
        _ => None,
    });
    if matches!(shortening, Some(Shortening::Summary(_))) {
        match found.origin {
            Origin::Meta("description") => return Some((whole, false)),
            Origin::Meta(_) => whole = whole.split_ascii_whitespace().collect::<Vec<_>>().join(" "),
            _ => {}
        }
    }
    Some(shortening.and_then(|shortening| shortening.apply(&whole)).map_or((whole, false), |short| (short, true)))
}

/// The whole words that stay under `most` characters.
fn summary(text: &str, most: usize) -> Option<String> {
    let longest = cut(text, most);
    if longest.len() == text.len() {
        return None;
    }
    let words = longest.trim_end_matches(|character: char| !character.is_whitespace()).trim_end();
    let kept = if words.chars().count() < LEAST_SUMMARY_CHARS { longest } else { words };
    Some(format!("{}…", kept.trim_end()))
}

/// `Tides` of `Tides | Quay`. At most one space may stand on each side of the separator, and no line break before it.
pub(super) fn without_site_name<'t>(title: &'t str, site_name: &str) -> Option<&'t str> {
    let without_space = |text: &'t str| text.strip_suffix(char::is_whitespace).unwrap_or(text);
    let start = without_space(without_space(title.strip_suffix(site_name)?).strip_suffix(SEPARATORS)?);
    let is_one_line = !start.contains(['\n', '\r', '\u{2028}', '\u{2029}']);
    (is_one_line && !start.is_empty() && !site_name.is_empty()).then_some(start)
}

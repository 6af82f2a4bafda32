//! Notes the names that a site's tools leave on its scripts and on the element that they fill.

use super::tag_token::{Attribute, TagToken, as_text};

/// WordPress gives an id to each of its scripts, and a page can have dozens.
const MAX_MARKERS: usize = 64;
const MAX_MARKER_BYTES: usize = 40;
/// How far into an inline script its first global is looked for.
const SCRIPT_START_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct Markers {
    pub found: Vec<String>,
    scripts_seen: usize,
}

impl Markers {
    /// `after` is the page from the end of the start tag.
    pub fn script(&mut self, tag: &TagToken<'_>, after: &[u8]) {
        self.scripts_seen += 1;
        if tag.has(Attribute::Src) || self.scripts_seen > 4 * MAX_MARKERS {
            return;
        }
        let name = [Attribute::Id, Attribute::Class].into_iter().find_map(|it| tag.written_start(it, MAX_MARKER_BYTES));
        // A script with a type of its own holds data, such as the page's text.
        let global = || first_global(after).filter(|_| !tag.has(Attribute::Type));
        if let Some(marker) = name.or_else(global) {
            self.add(marker);
        }
    }

    #[inline]
    pub fn division(&mut self, tag: &TagToken<'_>) {
        if let Some(id @ [b'_', b'_', ..]) = tag.written_start(Attribute::Id, MAX_MARKER_BYTES) {
            self.add(id);
        }
    }

    fn add(&mut self, marker: &[u8]) {
        if self.found.len() < MAX_MARKERS && !self.found.iter().any(|known| known.as_bytes() == marker) {
            self.found.push(as_text(marker).into_owned());
        }
    }
}

/// A name that starts with two underscores, before any string or markup.
fn first_global(script: &[u8]) -> Option<&[u8]> {
    let start = script.get(..SCRIPT_START_BYTES).unwrap_or(script);
    let code = start.split(|byte| b"\"'`</".contains(byte)).next()?;
    code.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').find(|word| word.starts_with(b"__"))
}

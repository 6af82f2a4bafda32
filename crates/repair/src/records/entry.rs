//! Finds which file a hash or a length in a record is about. Records are JSON, minified scripts, or JSON in a script's
//! string, so this goes by brackets and quotation marks, and parses none of them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use urlmeta_fetch::BuildFolder;

use crate::files;

/// An entry has a path or two, a type, a date and a hash.
const MAX_ENTRY_BYTES: usize = 2000;
const QUOTES: [char; 4] = ['"', '\'', '`', '\\'];

pub(super) struct RecordEntry {
    /// The part of the record that is about these files alone.
    pub range: Range<usize>,
    /// Empty where the entry names no file of the folder.
    pub files: Vec<PathBuf>,
}

/// The entry that has the value at `place`, in the record at `path`.
pub(super) fn around(place: &Range<usize>, text: &[u8], path: &Path, folder: &BuildFolder) -> RecordEntry {
    let is_code = files::has_ending(path, &["js", "mjs", "cjs", "json", "webmanifest"]);
    let bounds: &[u8] = if is_code { b"{}[]" } else { b"\n" };
    let earliest = place.start.saturating_sub(MAX_ENTRY_BYTES);
    let latest = text.len().min(place.end + MAX_ENTRY_BYTES);
    let before = text[earliest..place.start].iter().rposition(|byte| bounds.contains(byte));
    let after = text[place.end..latest].iter().position(|byte| bounds.contains(byte));
    let range = before.map_or(earliest, |index| earliest + index)..after.map_or(latest, |index| place.end + index);
    let key_before = |end: usize| last_key(&decoded(&text[end.saturating_sub(MAX_ENTRY_BYTES)..end]));
    let named = |name: &str| file_named(name, path, folder);

    // In a table from names to hashes, the neighbours are other files' entries.
    if let Some(key) = key_before(place.start).filter(|key| is_code && key.contains(['/', '.'])) {
        return RecordEntry { range: place.clone(), files: named(&key).into_iter().collect() };
    }
    let entry = decoded(&text[range.clone()]);
    let is_separator = |c: char| QUOTES.contains(&c) || !is_code && (c.is_whitespace() || "*()".contains(c));
    let mut files: Vec<PathBuf> = entry.split(is_separator).filter_map(named).collect();
    if files.is_empty() {
        files.extend(key_before(range.start).and_then(|key| named(&key)));
    }
    RecordEntry { range, files }
}

fn decoded(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace("\\/", "/")
}

/// `/a.html` from `…"/a.html": "sha256-`, and `revision` from `…,revision:"`.
fn last_key(text: &str) -> Option<String> {
    let (before, value) = text.rsplit_once(':')?;
    if value.contains(',') {
        return None;
    }
    let before = before.trim_end();
    let key = if before.ends_with(QUOTES) {
        before.trim_end_matches(QUOTES).rsplit(QUOTES).next()
    } else {
        before.rsplit(|c: char| !c.is_alphanumeric()).next()
    };
    key.map(str::to_owned)
}

/// A name may be an address on the site, or a path from the folder or from the record.
fn file_named(name: &str, record: &Path, folder: &BuildFolder) -> Option<PathBuf> {
    // What lies between two strings is no name, and as an address it could mean the home page.
    if name.trim().is_empty() || name.starts_with(['#', '?']) {
        return None;
    }
    let beside = record.with_file_name(name);
    if beside.starts_with(&folder.root) && !name.contains("..") && beside.is_file() {
        return Some(beside);
    }
    let mut spellings = [name, name.trim_start_matches('/')].into_iter();
    spellings.find_map(|spelling| folder.file_for(&folder.base.join(spelling).ok()?))
}

//! The files in which a build records its pages' hashes and lengths: a service worker's list, a server's table of
//! assets, a file of checksums. They are found by the page's own hash or length, so no framework needs to be known.

mod digests;
mod entry;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use regex::bytes::Regex;
use urlmeta_fetch::BuildFolder;

use self::digests::{digests, may_end_in_digest};
use crate::files;
use crate::twins::{self, Coding, Update};

/// A record of 500,000 pages, with 500 bytes for each.
const MAX_RECORD_BYTES: u64 = 250_000_000;
/// `build/prerendered/BASE/PATH` is three below the folder that has `server`.
const MAX_LEVELS_TO_SERVER: usize = 3;
const SCRIPT_ENDINGS: [&str; 3] = ["js", "mjs", "cjs"];
/// The empty one is for `SHA256SUMS` and `_headers`.
const DATA_ENDINGS: [&str; 12] =
    ["json", "webmanifest", "appcache", "txt", "toml", "yaml", "yml", "md5", "sha1", "sha256", "sha512", ""];
/// A digest is looked up by its end, because `sha256-` or a length may come before it.
const KEY_BYTES: usize = 16;

static MENTIONS_PAGES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\.x?htm|revision|etag"));
/// An MD5 in base64 is the shortest.
static LONG_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w+/-]{22,}"));
static LENGTH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)(size|length|bytes|\b(?:gz|gzip|br|zstd?))[\\"']*\s*:\s*[\\"']*(\d+)"#));

pub(crate) struct Records {
    folder: BuildFolder,
    files: Vec<Record>,
    digests: HashMap<[u8; KEY_BYTES], Vec<RecordPlace>>,
    lengths: HashMap<usize, Vec<RecordPlace>>,
}

struct Record {
    path: PathBuf,
    /// Read again once it turns out to record a page.
    text: OnceLock<Vec<u8>>,
    is_writable: OnceLock<bool>,
}

struct RecordPlace {
    record: usize,
    range: Range<usize>,
}

/// One value in a record, and what it must become.
pub(crate) struct Correction {
    record: usize,
    range: Range<usize>,
    text: String,
}

impl Records {
    pub fn find(folder: &BuildFolder) -> Self {
        let mut records =
            Self { folder: folder.clone(), files: Vec::new(), digests: HashMap::new(), lengths: HashMap::new() };
        for path in candidates(&folder.root) {
            let Ok(text) = files::read(&path, MAX_RECORD_BYTES) else { continue };
            if MENTIONS_PAGES.is_match(&text) {
                records.add(path, &text);
            }
        }
        records
    }

    /// What keeps every record true once a file and its twins are updated. The error is a record that cannot be kept so.
    pub fn corrections(&self, updates: &[Update]) -> Result<Vec<Correction>, &Path> {
        let mut corrections = Vec::new();
        for update in updates {
            self.correct_digests(update, updates, &mut corrections)?;
            for place in self.lengths.get(&update.old.len()).into_iter().flatten() {
                let entry = self.entry_at(place.record, &place.range);
                if entry.files.contains(&update.path) {
                    self.correct_lengths(place.record, entry.range, update, updates, &mut corrections);
                }
            }
        }
        match corrections.iter().find(|correction| !self.is_writable(correction.record)) {
            Some(correction) => Err(&self.files[correction.record].path),
            None => Ok(corrections),
        }
    }

    /// Each record that changes, with its old and its new text.
    pub fn corrected(&self, mut corrections: Vec<Correction>) -> Vec<(&Path, &[u8], Vec<u8>)> {
        corrections.sort_by_key(|correction| (correction.record, correction.range.start));
        let mut records = Vec::new();
        for of_record in corrections.chunk_by(|one, other| one.record == other.record) {
            let record = &self.files[of_record[0].record];
            let old = record.text();
            let mut new = Vec::with_capacity(old.len());
            let mut copied = 0;
            for Correction { range, text, .. } in of_record {
                // A length is found both by itself and beside its hash.
                if range.start >= copied {
                    new.extend_from_slice(&old[copied..range.start]);
                    new.extend_from_slice(text.as_bytes());
                    copied = range.end;
                }
            }
            new.extend_from_slice(&old[copied..]);
            records.push((record.path.as_path(), old, new));
        }
        records
    }

    fn add(&mut self, path: PathBuf, text: &[u8]) {
        let record = self.files.len();
        self.files.push(Record { path, text: OnceLock::new(), is_writable: OnceLock::new() });
        for word in LONG_WORD.find_iter(text).filter(|word| may_end_in_digest(word.as_bytes())) {
            self.digests.entry(key_of(word.as_bytes())).or_default().push(RecordPlace { record, range: word.range() });
        }
        for (_, range, length) in lengths_in(text) {
            self.lengths.entry(length).or_default().push(RecordPlace { record, range });
        }
    }

    fn correct_digests(&self, update: &Update, all: &[Update], corrections: &mut Vec<Correction>) -> Result<(), &Path> {
        if self.digests.is_empty() {
            return Ok(());
        }
        let mut new_digests = None;
        for (notation, old) in digests(&update.old).iter().enumerate() {
            for RecordPlace { record, range } in self.places_of(old) {
                let entry = self.entry_at(record, &range);
                if entry.files.is_empty() {
                    return Err(&self.files[record].path);
                }
                // Otherwise it is that of another file with the same bytes.
                if !entry.files.contains(&update.path) {
                    continue;
                }
                // Node's usual etag is the length in hexadecimal, a dash and the hash.
                let old_length = format!("\"{:x}-", update.old.len());
                if self.files[record].text()[..range.start].ends_with(old_length.as_bytes()) {
                    let range = range.start - old_length.len()..range.start;
                    corrections.push(Correction { record, range, text: format!("\"{:x}-", update.new.len()) });
                }
                let text = new_digests.get_or_insert_with(|| digests(&update.new))[notation].clone();
                corrections.push(Correction { record, range, text });
                self.correct_lengths(record, entry.range, update, all, corrections);
            }
        }
        Ok(())
    }

    /// A page's entry may also have its twins' lengths, under their endings.
    fn correct_lengths(
        &self,
        record: usize,
        entry: Range<usize>,
        named: &Update,
        all: &[Update],
        corrections: &mut Vec<Correction>,
    ) {
        for (key, range, length) in lengths_in(&self.files[record].text()[entry.clone()]) {
            let measured = match Coding::named(&key) {
                Some(coding) => all.iter().find(|twin| twin.coding == Some(coding)),
                None => std::iter::once(named).chain(all).find(|update| update.old.len() == length),
            };
            if let Some(update) = measured.filter(|update| update.old.len() == length) {
                let range = entry.start + range.start..entry.start + range.end;
                corrections.push(Correction { record, range, text: update.new.len().to_string() });
            }
        }
    }

    fn places_of(&self, digest: &str) -> Vec<RecordPlace> {
        let words = self.digests.get(&key_of(digest.as_bytes())).into_iter().flatten();
        let ends_in_it = |word: &&RecordPlace| {
            let text = self.files[word.record].text().get(word.range.clone());
            text.is_some_and(|text| text.ends_with(digest.as_bytes()))
        };
        let place = |word: &RecordPlace| RecordPlace {
            record: word.record,
            range: word.range.end - digest.len()..word.range.end,
        };
        words.filter(ends_in_it).map(place).collect()
    }

    fn entry_at(&self, record: usize, place: &Range<usize>) -> entry::RecordEntry {
        let record = &self.files[record];
        entry::around(place, record.text(), &record.path, &self.folder)
    }

    /// It must be in the folder, and must not be recorded in its turn.
    fn is_writable(&self, record: usize) -> bool {
        let record = &self.files[record];
        let root = &self.folder.root;
        let is_recorded = |bytes: &[u8]| digests(bytes).iter().any(|digest| !self.places_of(digest).is_empty());
        let has_recorded_twin = || {
            let mut twins = twins::beside(&record.path);
            twins.any(|twin| files::read(&twin.path, MAX_RECORD_BYTES).is_ok_and(|bytes| is_recorded(&bytes)))
        };
        *record.is_writable.get_or_init(|| {
            let is_inside = record.path.starts_with(root) && !files::is_through_link(&record.path, root);
            is_inside && !is_recorded(record.text()) && !has_recorded_twin()
        })
    }
}

impl Record {
    fn text(&self) -> &[u8] {
        self.text.get_or_init(|| files::read(&self.path, MAX_RECORD_BYTES).unwrap_or_default())
    }
}

/// The folder's scripts and data, and the scripts of a server that is built beside it.
fn candidates(root: &Path) -> Vec<PathBuf> {
    let is_script = |path: &PathBuf| files::has_ending(path, &SCRIPT_ENDINGS);
    let is_script_or_data = |path: &PathBuf| is_script(path) || files::has_ending(path, &DATA_ENDINGS);
    let mut paths: Vec<PathBuf> = files::under(root, usize::MAX).filter(is_script_or_data).collect();
    // A site under a base path is built into folders of that name, so the server can be further up.
    let has_server = |folder: &&Path| folder.join("server").is_dir();
    for build in root.ancestors().skip(1).take(MAX_LEVELS_TO_SERVER).filter(has_server).take(1).chain(root.parent()) {
        let beside = files::under(build, 1).filter(is_script);
        let server = files::under(&build.join("server"), usize::MAX).filter(is_script_or_data);
        paths.extend(beside.chain(server));
    }
    paths.sort();
    paths.dedup();
    paths
}

/// Each length's key in lower case, its place and its value.
fn lengths_in(text: &[u8]) -> impl Iterator<Item = (String, Range<usize>, usize)> {
    LENGTH.captures_iter(text).filter_map(|found| {
        let length = str::from_utf8(&found[2]).ok()?.parse().ok()?;
        Some((String::from_utf8_lossy(&found[1]).to_lowercase(), found.get(2)?.range(), length))
    })
}

fn key_of(digest: &[u8]) -> [u8; KEY_BYTES] {
    digest.last_chunk().copied().unwrap_or_default()
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("it is a pattern")
}

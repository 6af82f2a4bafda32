//! The compressed copies beside a file, which a server sends in its place.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use url::Url;
use urlmeta_extract::{Depth, Html};

use crate::files::{self, MAX_PAGE_BYTES};

/// The highest levels take many times as long, for a few percent.
const BROTLI_QUALITY: u32 = 9;
const ZSTD_LEVEL: i32 = 12;
const BROTLI_WINDOW_LOG: u32 = 22;
const BUFFER_BYTES: usize = 32 * 1024;
const ENDINGS: [(&str, Coding); 5] = [
    ("gz", Coding::Gzip),
    ("gzip", Coding::Gzip),
    ("br", Coding::Brotli),
    ("zst", Coding::Zstd),
    ("zstd", Coding::Zstd),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coding {
    Gzip,
    Brotli,
    Zstd,
}

pub(crate) struct Twin {
    pub path: PathBuf,
    pub coding: Coding,
}

/// A file, with its bytes before and after a change.
pub(crate) struct Update {
    pub path: PathBuf,
    /// `None` for the file that the others are copies of.
    pub coding: Option<Coding>,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

impl Coding {
    pub fn named(ending: &str) -> Option<Self> {
        ENDINGS.iter().find(|(known, _)| *known == ending).map(|(_, coding)| *coding)
    }

    fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
                encoder.write_all(bytes)?;
                encoder.finish()
            }
            Self::Brotli => {
                let mut packed = Vec::new();
                brotli::CompressorReader::new(bytes, BUFFER_BYTES, BROTLI_QUALITY, BROTLI_WINDOW_LOG)
                    .read_to_end(&mut packed)?;
                Ok(packed)
            }
            Self::Zstd => zstd::bulk::compress(bytes, ZSTD_LEVEL),
        }
    }

    /// As much as a page may have.
    fn decompress(self, packed: &[u8]) -> io::Result<Vec<u8>> {
        let decoder: Box<dyn Read + '_> = match self {
            Self::Gzip => Box::new(MultiGzDecoder::new(packed)),
            Self::Brotli => Box::new(brotli::Decompressor::new(packed, BUFFER_BYTES)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
        };
        let mut bytes = Vec::new();
        decoder.take(MAX_PAGE_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Twin {
    /// Whether it shows another card than `page`, or cannot be read.
    pub fn is_stale(&self, page: Html<'_>) -> bool {
        let unpacked = files::read(&self.path, MAX_PAGE_BYTES).and_then(|packed| self.coding.decompress(&packed));
        let Ok(body) = unpacked else { return true };
        body != page.body && card_of(Html { body: &body, ..page }) != card_of(page)
    }
}

pub(crate) fn beside(path: &Path) -> impl Iterator<Item = Twin> {
    let twins = ENDINGS.iter().map(move |&(ending, coding)| Twin { path: path.with_added_extension(ending), coding });
    twins.filter(|twin| twin.path.is_file())
}

/// What must be written for a file and its twins to hold `new`. The file itself comes last, so that a run that is
/// killed in between finds it still to do.
pub(crate) fn updates(path: &Path, old: &[u8], new: &[u8]) -> io::Result<Vec<Update>> {
    let mut updates = Vec::new();
    for Twin { path, coding } in beside(path) {
        let old = files::read(&path, MAX_PAGE_BYTES)?;
        updates.push(Update { path, coding: Some(coding), old, new: coding.compress(new)? });
    }
    updates.push(Update { path: path.to_owned(), coding: None, old: old.to_vec(), new: new.to_vec() });
    updates.retain(|update| update.old != update.new);
    Ok(updates)
}

/// The first compressed copy of a page that shows another card than the page does.
pub fn stale_twin(path: &Path, url: &Url, body: &[u8]) -> Option<PathBuf> {
    let page = Html { body, url, charset: None, is_xml: files::has_ending(path, &["xhtml"]) };
    beside(path).find(|twin| twin.is_stale(page)).map(|twin| twin.path)
}

/// The texts and the picture, and each tag that a preview is made from.
fn card_of(page: Html<'_>) -> Vec<(String, String)> {
    let document = urlmeta_extract::read(page, Depth::Fields);
    let is_for_previews = |key: &str| key.starts_with("og:") || key.starts_with("twitter:") || key == "canonical";
    let tags = document.tags.into_iter().filter(|tag| is_for_previews(&tag.key));
    let mut card: Vec<(String, String)> = tags.map(|tag| (tag.key, tag.value)).collect();
    // Among tags of one key, the order decides which is read.
    card.sort_by(|one, other| one.0.cmp(&other.0));
    let fields = document.metadata;
    card.extend([fields.title, fields.description, fields.image].map(|value| (String::new(), value)));
    card
}

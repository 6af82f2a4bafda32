//! Reads a page once more, in the encodings that some platforms use and for what only they heed.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use urlmeta_model::{Decoder, Reading, Spelling, Tag};

use crate::{Html, charset, offsets, scan};

/// Of the values in one reading's spellings together.
const MAX_SPELLING_BYTES: usize = 32 * 1024;

#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Standard(&'static Encoding),
    /// It has control characters where a browser, which reads it as windows-1252, has dashes and quotation marks.
    Latin1,
}

impl Charset {
    fn name(self) -> &'static str {
        match self {
            Self::Standard(encoding) => encoding.name(),
            Self::Latin1 => "ISO-8859-1",
        }
    }
}

/// One reading for each encoding that `decoders` come to. `tags` are those that [`crate::read`] listed.
pub fn reread(page: Html<'_>, tags: &[Tag], decoders: &[Decoder]) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    if decoders.is_empty() {
        return readings;
    }
    let in_browser = charset::of(page);
    for &decoder in decoders {
        let charset = match decoder {
            Decoder::Page => by_own_label(page),
            Decoder::Bytes if is_utf8(page.body) => Charset::Standard(UTF_8),
            Decoder::Bytes if in_browser == UTF_8 => Charset::Standard(charset::detect(page)),
            Decoder::MetaCharset => Charset::Standard(by_meta_charset(page.body)),
            _ => Charset::Standard(in_browser),
        };
        if let Some(known) = readings.iter_mut().find(|known| known.encoding == charset.name()) {
            known.decoders.push(decoder);
            continue;
        }
        let mut reading = read_in(charset, page.body, tags);
        reading.decoders.push(decoder);
        reading.encoding = charset.name().to_owned();
        reading.differs_from_browser = charset != Charset::Standard(in_browser);
        readings.push(reading);
    }
    readings
}

/// As Python decodes: a label means what it says, and is given up if the bytes do not fit it.
fn by_own_label(page: Html<'_>) -> Charset {
    let page = Html { charset: None, ..page };
    let declared = charset::of(page);
    if declared == WINDOWS_1252 {
        let label = scan::declared_label(page.body, page.is_xml).unwrap_or_default().to_ascii_lowercase();
        if label.contains("8859") || label.contains("latin") {
            return Charset::Latin1;
        }
        if label.contains("ascii") && is_utf8(page.body) {
            return Charset::Standard(UTF_8);
        }
    }
    // Python's East Asian encodings are narrower than a browser's, and UTF-8 all but never fits them.
    if !declared.is_single_byte() && declared.is_ascii_compatible() && is_utf8(page.body) {
        return Charset::Standard(UTF_8);
    }
    let (_, has_faults) = declared.decode_with_bom_removal(page.body);
    Charset::Standard(match has_faults {
        false => declared,
        true if is_utf8(page.body) => UTF_8,
        true => charset::detect(page),
    })
}

/// A detector forgives a few stray bytes, such as those of a text that was cut inside a character.
fn is_utf8(body: &[u8]) -> bool {
    let mut characters = 0;
    let mut faults = 0;
    for chunk in body.utf8_chunks() {
        characters += chunk.valid().bytes().filter(|byte| *byte >= 0xc0).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    faults == 0 || characters > 10 * faults
}

fn by_meta_charset(body: &[u8]) -> &'static Encoding {
    // A byte-order mark is heeded only once the tag has been found, which it cannot be in UTF-16.
    let Some(declared) = scan::last_meta_charset(body) else { return UTF_8 };
    Encoding::for_bom(body).map_or(declared, |(marked, _)| marked)
}

fn read_in(charset: Charset, body: &[u8], listed: &[Tag]) -> Reading {
    let (encoding, html) = match charset {
        Charset::Standard(encoding) => (encoding, encoding.decode_with_bom_removal(body).0),
        Charset::Latin1 => (WINDOWS_1252, encoding_rs::mem::decode_latin1(body)),
    };
    let scan::Closely { mut reading, mut tags, spellings } = scan::closely(&html);
    offsets::to_source(&mut tags, &html, body, encoding);
    if let Some(offset) = reading.head_end {
        let mut end = [Tag { offset, length: 1, ..Tag::default() }];
        offsets::to_source(&mut end, &html, body, encoding);
        reading.head_end = Some(end[0].offset);
    }

    let mut room = MAX_SPELLING_BYTES;
    for (tag, mut spelling) in tags.into_iter().zip(spellings) {
        let Ok(index) = listed.binary_search_by_key(&tag.offset, |known| known.offset) else { continue };
        if tag.value != listed[index].value && tag.value.len() <= room {
            room -= tag.value.len();
            spelling.value = Some(tag.value);
        }
        if spelling != Spelling::default() {
            spelling.offset = tag.offset;
            reading.spellings.push(spelling);
        }
    }
    reading
}

/// About how much memory a reading holds.
pub(crate) fn bytes(reading: &Reading) -> usize {
    let values = reading.spellings.iter().filter_map(|spelling| spelling.value.as_ref());
    let fallbacks = reading.heading.iter().chain(&reading.picture).map(|fallback| &fallback.value);
    let texts: usize = values.chain(fallbacks).chain([&reading.all_titles, &reading.opening]).map(String::len).sum();
    texts + reading.spellings.len() * size_of::<Spelling>()
}

//! A page as it reads in the encodings that some platforms choose for it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use urlmeta_model::{Decoder, Reading, Spelling};

use crate::input::{Depth, Html};
use crate::scan::{self, Scan};
use crate::tag::Tag;
use crate::{charset, offsets, text};

const MAX_SPELLINGS: usize = 300;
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

/// What the scan found in the encoding that a browser chooses.
pub(crate) struct BrowserReading {
    encoding: &'static Encoding,
    /// That of the head's last `<meta charset>`.
    meta_charset: Option<&'static Encoding>,
    /// Without its spellings.
    reading: Reading,
}

impl Default for BrowserReading {
    fn default() -> Self {
        Self { encoding: encoding_rs::UTF_8, meta_charset: None, reading: Reading::default() }
    }
}

impl BrowserReading {
    pub fn new(scan: &mut Scan<'_>, body: &[u8], encoding: &'static Encoding) -> Self {
        let meta_charset = scan.head.last_charset.as_ref().and_then(|label| Encoding::for_label(label.as_bytes()));
        Self { encoding, meta_charset, reading: take_reading(scan, body, encoding) }
    }

    /// One reading for each encoding that `decoders` come to. In the browser's, the page is not scanned again.
    pub fn for_decoders(&self, page: Html<'_>, tags: &[Tag], decoders: &[Decoder]) -> Vec<Reading> {
        let mut readings: Vec<Reading> = Vec::new();
        for &decoder in decoders {
            let charset = self.charset_for(decoder, page);
            if let Some(known) = readings.iter_mut().find(|known| known.encoding == charset.name()) {
                known.decoders.push(decoder);
                continue;
            }
            let mut reading = if charset == Charset::Standard(self.encoding) {
                let mut reading = self.reading.clone();
                reading.spellings = spellings(tags, tags);
                reading
            } else {
                read_in(charset, page, tags)
            };
            reading.decoders.push(decoder);
            reading.encoding = charset.name().to_owned();
            readings.push(reading);
        }
        readings
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.reading)
    }

    fn charset_for(&self, decoder: Decoder, page: Html<'_>) -> Charset {
        let encoding = match decoder {
            Decoder::Page => return by_own_label(page),
            Decoder::Bytes if is_utf8(page.body) => UTF_8,
            Decoder::Bytes if self.encoding == UTF_8 => charset::detect(page),
            // A byte-order mark is heeded only once the tag has been found, which it cannot be in UTF-16.
            Decoder::MetaCharset if self.encoding == UTF_16LE || self.encoding == UTF_16BE => UTF_8,
            Decoder::MetaCharset if Encoding::for_bom(page.body).is_some() => UTF_8,
            Decoder::MetaCharset => self.meta_charset.unwrap_or(UTF_8),
            _ => self.encoding,
        };
        Charset::Standard(encoding)
    }
}

/// As Python decodes: a label means what it says, and is given up if the bytes do not fit it.
fn by_own_label(page: Html<'_>) -> Charset {
    let page = Html { charset: None, ..page };
    let declared = charset::in_browser(page);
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
    if Encoding::utf8_valid_up_to(body) == body.len() {
        return true;
    }
    let mut characters = 0;
    let mut faults = 0;
    for chunk in body.utf8_chunks() {
        characters += chunk.valid().bytes().filter(|byte| *byte >= 0xc0).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    characters > 10 * faults
}

/// In another encoding the bytes are another text, which takes a scan of its own.
fn read_in(charset: Charset, page: Html<'_>, listed: &[Tag]) -> Reading {
    let (encoding, html) = match charset {
        Charset::Standard(encoding) => (encoding, encoding.decode_with_bom_removal(page.body).0),
        Charset::Latin1 => (WINDOWS_1252, encoding_rs::mem::decode_latin1(page.body)),
    };
    let mut scan = scan::scan(&html, page.is_xml, Depth::Details);
    let mut reading = take_reading(&mut scan, page.body, encoding);
    offsets::move_to_source(&mut scan.tags.listed, &html, page.body, encoding);
    reading.spellings = spellings(&scan.tags.listed, listed);
    reading.differs_from_browser = true;
    reading
}

fn take_reading(scan: &mut Scan<'_>, body: &[u8], encoding: &'static Encoding) -> Reading {
    let mut reading = std::mem::take(&mut scan.fallbacks);
    let mut to_source = offsets::to_source(scan.html, body, encoding);
    reading.head_end = scan.head.end_with_scripts.map(|end| to_source(end..end + 1).start);
    reading
}

/// `tags` are in the reading's encoding, and `listed` in the browser's.
fn spellings(tags: &[Tag], listed: &[Tag]) -> Vec<Spelling> {
    let mut spellings = Vec::new();
    let mut room = MAX_SPELLING_BYTES;
    for tag in tags.iter().filter(|tag| tag.is_for_previews()).take(MAX_SPELLINGS) {
        let Ok(index) = listed.binary_search_by_key(&tag.offset, |known| known.offset) else { continue };
        let mut spelling = Spelling::default();
        let value = text::with_spaces(tag.uncleaned.as_ref().unwrap_or(&tag.value));
        if value != listed[index].value && value.len() <= room {
            room -= value.len();
            spelling.value = Some(value);
        }
        spelling.named_twice = tag.is_named_twice;
        spelling.in_noscript = tag.in_noscript;
        spelling.unquoted = tag.is_unquoted;
        if spelling != Spelling::default() {
            spelling.offset = tag.offset;
            spellings.push(spelling);
        }
    }
    spellings
}

/// About how much memory a reading holds.
pub(crate) fn bytes(reading: &Reading) -> usize {
    let values = reading.spellings.iter().filter_map(|spelling| spelling.value.as_ref());
    let fallbacks = reading.heading.iter().chain(&reading.picture).map(|fallback| &fallback.value);
    let texts: usize = values.chain(fallbacks).chain([&reading.all_titles, &reading.opening]).map(String::len).sum();
    texts + reading.spellings.len() * size_of::<Spelling>()
}

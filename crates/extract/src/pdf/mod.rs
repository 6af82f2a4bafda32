//! Reads a PDF's title, author and number of pages from as much of the file as is at hand.
//!
//! PDF libraries start from the cross-reference table, and so need the whole file. This is one pass over the objects
//! instead, which works as well on the two ends of a large file, and has a bound on all that it inflates.

mod strings;
mod syntax;

use std::collections::HashMap;
use std::io::Read;

use flate2::bufread::ZlibDecoder;
use memchr::memmem::Finder;

use self::syntax::{PdfReader, PdfValue, is_space, whole_number};

/// The most of a file that is read.
pub const MAX_BYTES: usize = 2 << 20;
/// The most memory that [`read`] takes beside the file.
pub const WORKING_BYTES: usize = 4 << 20;
/// For the object streams of a file together. Compressed bytes can cost much and give nothing, so they count too.
const STREAM_BUDGET: StreamBudget = StreamBudget { streams: 200, compressed_bytes: 96 * 1024, inflated_bytes: 1 << 20 };
/// For the last one, in which many programs put the title, where the others have used that up.
const LAST_STREAM_BUDGET: StreamBudget =
    StreamBudget { streams: 1, compressed_bytes: 16 * 1024, inflated_bytes: 256 * 1024 };
const MAX_OBJECTS: usize = 50_000;
/// Of the objects that could matter, of each kind.
const MAX_KEPT: usize = 2000;
const MAX_KEPT_TEXT_BYTES: usize = 256 * 1024;
/// Two numbers and their spaces stand before `obj`.
const MAX_NUMBERS_BYTES: usize = 24;
/// The header may follow this much of something else.
const MAX_HEADER_OFFSET: usize = 1024;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct PdfFacts {
    pub title: String,
    pub author: String,
    pub subject: String,
    pub language: String,
    pub pages: Option<u32>,
}

/// `start` is the file or its start, and `end` its last bytes where `start` is not all of it.
pub fn read(start: &[u8], end: &[u8]) -> PdfFacts {
    if memchr::memmem::find(&start[..start.len().min(MAX_HEADER_OFFSET)], b"%PDF-").is_none() {
        return PdfFacts::default();
    }
    let mut file = PdfFile { budget: STREAM_BUDGET, ..PdfFile::default() };
    let skipped_at_start = file.scan(start);
    if let Some(stream) = file.scan(end).or(skipped_at_start) {
        file.budget = LAST_STREAM_BUDGET;
        file.note_stream(&stream);
    }
    file.facts()
}

#[derive(Default)]
struct StreamBudget {
    streams: usize,
    compressed_bytes: usize,
    inflated_bytes: usize,
}

/// A stream that holds objects.
struct ObjectStream<'a> {
    data: &'a [u8],
    is_compressed: bool,
    /// Where its first object starts, after the number and the offset of each.
    first: usize,
}

/// A text, or the object that holds it.
enum PdfText {
    Here(String),
    In(u32),
}

/// An object that may be the information dictionary or the catalogue.
#[derive(Default)]
struct Described {
    title: Option<PdfText>,
    author: Option<PdfText>,
    subject: Option<PdfText>,
    language: Option<PdfText>,
    page_tree: Option<u32>,
}

/// What the objects so far say. A later one replaces an earlier one, as an update to a file does.
#[derive(Default)]
struct PdfFile {
    information: Option<u32>,
    catalogue: Option<u32>,
    is_encrypted: bool,
    /// What a file that is laid out for the web says at its start.
    announced_pages: Option<u32>,
    described: HashMap<u32, Described>,
    texts: HashMap<u32, String>,
    page_counts: HashMap<u32, u32>,
    objects: usize,
    budget: StreamBudget,
    text_bytes: usize,
}

/// The entries of a dictionary that are looked at.
#[derive(Default)]
struct Dictionary<'a> {
    kind: &'a [u8],
    filter: &'a [u8],
    /// The title, the author, the subject and the language.
    texts: [Option<PdfValue<'a>>; 4],
    has_parent: bool,
    is_linearized: bool,
    is_encrypted: bool,
    count: Option<u32>,
    n: Option<u32>,
    first: Option<u32>,
    page_tree: Option<u32>,
    information: Option<u32>,
    catalogue: Option<u32>,
}

impl<'a> Dictionary<'a> {
    fn read(reader: &mut PdfReader<'a>) -> Option<Self> {
        let mut entries = Self::default();
        let is_dictionary = reader.dictionary(|key, value| match (key, value) {
            (b"Type", PdfValue::Name(name)) => entries.kind = name,
            (b"Filter", PdfValue::Name(name)) => entries.filter = name,
            (b"Title", _) => entries.texts[0] = Some(value),
            (b"Author", _) => entries.texts[1] = Some(value),
            (b"Subject", _) => entries.texts[2] = Some(value),
            (b"Lang", _) => entries.texts[3] = Some(value),
            (b"Parent" | b"P", _) => entries.has_parent = true,
            (b"Linearized", _) => entries.is_linearized = true,
            (b"Encrypt", _) => entries.is_encrypted = true,
            (b"Count", PdfValue::Number(number)) => entries.count = Some(number),
            (b"N", PdfValue::Number(number)) => entries.n = Some(number),
            (b"First", PdfValue::Number(number)) => entries.first = Some(number),
            (b"Pages", PdfValue::Reference(number)) => entries.page_tree = Some(number),
            (b"Info", PdfValue::Reference(number)) => entries.information = Some(number),
            (b"Root", PdfValue::Reference(number)) => entries.catalogue = Some(number),
            _ => {}
        });
        is_dictionary.then_some(entries)
    }
}

impl StreamBudget {
    fn is_spent(&self) -> bool {
        self.streams == 0 || self.compressed_bytes == 0 || self.inflated_bytes == 0
    }

    fn inflate(&mut self, data: &[u8]) -> Vec<u8> {
        let data = &data[..data.len().min(self.compressed_bytes)];
        let mut inflated = Vec::new();
        // What was inflated before a fault is still worth reading.
        let _ = ZlibDecoder::new(data).take(self.inflated_bytes as u64).read_to_end(&mut inflated);
        self.compressed_bytes -= data.len();
        self.inflated_bytes -= inflated.len();
        inflated
    }
}

impl PdfFile {
    /// Returns the last object stream, if the budget did not reach to its end.
    fn scan<'a>(&mut self, bytes: &'a [u8]) -> Option<ObjectStream<'a>> {
        let mut skipped = None;
        let [object, trailer, end_of_stream] = ["obj", "trailer", "endstream"].map(Finder::new);
        let mut next_trailer = trailer.find(bytes);
        let mut at = 0;
        while self.objects < MAX_OBJECTS {
            self.objects += 1;
            if next_trailer.is_some_and(|place| place < at) {
                next_trailer = trailer.find(&bytes[at..]).map(|found| at + found);
            }
            let before_trailer = &bytes[at..next_trailer.unwrap_or(bytes.len())];
            let (number, after) = match (object.find(before_trailer), next_trailer) {
                (Some(found), _) => (object_number(&bytes[..at + found]), at + found + "obj".len()),
                (None, Some(place)) => {
                    let mut reader = PdfReader { rest: &bytes[place + "trailer".len()..] };
                    self.note_trailer(&Dictionary::read(&mut reader).unwrap_or_default());
                    at = bytes.len() - reader.rest.len();
                    continue;
                }
                (None, None) => break,
            };
            let mut reader = PdfReader { rest: &bytes[after..] };
            if let Some(entries) = number.and_then(|number| self.note_object(number, &mut reader)) {
                reader.skip_space();
                if let Some(data) = reader.rest.strip_prefix(b"stream") {
                    let length = end_of_stream.find(data).unwrap_or(data.len());
                    if let (b"ObjStm", Some(first)) = (entries.kind, entries.first) {
                        let data = data[..length].trim_ascii_start();
                        let stream = ObjectStream {
                            data,
                            is_compressed: entries.filter == b"FlateDecode",
                            first: first as usize,
                        };
                        self.note_stream(&stream);
                        skipped = self.budget.is_spent().then_some(stream);
                    }
                    reader.rest = &data[length..];
                }
            }
            at = bytes.len() - reader.rest.len();
        }
        skipped
    }

    fn note_trailer(&mut self, entries: &Dictionary<'_>) {
        self.information = entries.information.or(self.information);
        self.catalogue = entries.catalogue.or(self.catalogue);
        self.is_encrypted |= entries.is_encrypted;
    }

    /// Returns its entries, if it is a dictionary.
    fn note_object<'a>(&mut self, number: u32, reader: &mut PdfReader<'a>) -> Option<Dictionary<'a>> {
        let Some(entries) = Dictionary::read(reader) else {
            let is_string = reader.rest.starts_with(b"(") || reader.rest.starts_with(b"<");
            if is_string
                && self.texts.len() < MAX_KEPT
                && let Some(PdfText::Here(text)) = self.text(reader.value()?)
            {
                self.texts.insert(number, text);
            }
            return None;
        };
        let is_described = entries.texts.iter().any(Option::is_some) || entries.page_tree.is_some();
        match entries.kind {
            b"XRef" => self.note_trailer(&entries),
            _ if entries.is_linearized => self.announced_pages = self.announced_pages.or(entries.n),
            // Bookmarks have titles too, and the branches of the page tree have counts.
            _ if entries.has_parent => {}
            b"Pages" if self.page_counts.len() < MAX_KEPT => {
                self.page_counts.extend(entries.count.map(|count| (number, count)))
            }
            _ if is_described && self.described.len() < MAX_KEPT => {
                let [title, author, subject, language] = entries.texts.map(|value| self.text(value?));
                self.described
                    .insert(number, Described { title, author, subject, language, page_tree: entries.page_tree });
            }
            _ => {}
        }
        Some(entries)
    }

    fn text(&mut self, value: PdfValue<'_>) -> Option<PdfText> {
        match value {
            PdfValue::Reference(number) => Some(PdfText::In(number)),
            PdfValue::Literal(written) | PdfValue::Hexadecimal(written) if self.text_bytes < MAX_KEPT_TEXT_BYTES => {
                self.text_bytes += written.len();
                strings::text(value).map(PdfText::Here)
            }
            _ => None,
        }
    }

    fn note_stream(&mut self, stream: &ObjectStream<'_>) -> Option<()> {
        if self.budget.is_spent() {
            return None;
        }
        self.budget.streams -= 1;
        let inflated = stream.is_compressed.then(|| self.budget.inflate(stream.data));
        let (index, objects) = inflated.as_deref().unwrap_or(stream.data).split_at_checked(stream.first)?;
        let mut index = PdfReader { rest: index };
        let mut passed = 0;
        while self.objects < MAX_OBJECTS {
            self.objects += 1;
            let number = index.number()?;
            // An offset that goes back would have the same bytes read many times.
            let offset = index.number().map(|offset| offset as usize).filter(|&offset| offset >= passed)?;
            let mut ahead = index.clone();
            let next = ahead.number().and_then(|_| ahead.number());
            let end = next.map_or(objects.len(), |next| objects.len().min(next as usize));
            self.note_object(number, &mut PdfReader { rest: objects.get(offset..end)? });
            passed = end;
        }
        None
    }

    fn facts(&self) -> PdfFacts {
        let information = self.information.and_then(|number| self.described.get(&number));
        let catalogue = self.catalogue.and_then(|number| self.described.get(&number));
        let text = |holder: Option<&Described>, pick: fn(&Described) -> &Option<PdfText>| match holder.map(pick) {
            _ if self.is_encrypted => String::new(),
            Some(Some(PdfText::Here(text))) => text.clone(),
            Some(Some(PdfText::In(number))) => self.texts.get(number).cloned().unwrap_or_default(),
            _ => String::new(),
        };
        let of_tree = catalogue.and_then(|catalogue| self.page_counts.get(&catalogue.page_tree?));
        let of_only_tree = self.page_counts.values().next().filter(|_| self.page_counts.len() == 1);
        PdfFacts {
            title: text(information, |found| &found.title),
            author: text(information, |found| &found.author),
            subject: text(information, |found| &found.subject),
            language: text(catalogue, |found| &found.language),
            pages: of_tree.or(of_only_tree).copied().or(self.announced_pages).filter(|&pages| pages > 0),
        }
    }
}

/// The first of the two numbers at the end of `before`.
fn object_number(before: &[u8]) -> Option<u32> {
    let near = &before[before.len().saturating_sub(MAX_NUMBERS_BYTES)..];
    let mut words = near.rsplit(|&byte| is_space(byte)).filter(|word| !word.is_empty());
    whole_number(words.next()?)?;
    whole_number(words.next()?)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_testkit::files::{compress, pdf};

    use super::*;

    #[rstest]
    #[case(r"(Tides \(2026\) (draft))", "Tides (2026) (draft)")]
    #[case(
        r"(Mar\351es \204 quai\
s)",
        "Marées — quais"
    )]
    #[case("<FEFF 6E2F 0021>", "港!")]
    #[case(r"(\376\377\000T\000i)", "Ti")]
    #[case("9 0 R", "Kept apart")]
    fn a_title_in_any_spelling(#[case] written: &str, #[case] expected: &str) {
        let facts = read(&pdf(&format!("/Title {written}/Author(Quay Office)"), "9 0 obj(Kept apart)endobj"), b"");
        assert_eq!((facts.title.as_str(), facts.author.as_str(), facts.pages), (expected, "Quay Office", Some(3)));
    }

    #[test]
    fn bookmarks_and_the_content_of_streams_lend_nothing() {
        let others = "8 0 obj<</Title(Chapter)/Parent 7 0 R>>endobj\n\
            9 0 obj<</Length 31>>stream\n3 0 obj<</Title(Inner)>>endobj\nendstream endobj";
        assert_eq!(read(&pdf("/Producer(Press)", others), b""), PdfFacts { pages: Some(3), ..PdfFacts::default() });
    }

    #[test]
    fn an_update_wins_and_an_encrypted_file_has_only_its_pages() {
        let file = pdf("/Title(Old)", "");
        assert_eq!(read(&file, b"\n3 0 obj<</Title(New)>>endobj trailer<</Info 3 0 R>>").title, "New");
        assert_eq!(read(&file, b"trailer<</Encrypt 5 0 R>>"), PdfFacts { pages: Some(3), ..PdfFacts::default() });
    }

    #[test]
    fn objects_are_found_in_compressed_streams() {
        let objects = "<</Title(Packed)>> <</Type/Pages/Count 12>> <</Pages 5 0 R/Lang(de)>>";
        let packed = compress("deflate", format!("4 0 5 19 6 44 {objects}").as_bytes());
        let file = [
            &b"%PDF-1.5\n1 0 obj<</Type/ObjStm/N 3/First 14/Filter[/FlateDecode]>>stream\r\n"[..],
            &packed,
            b"\nendstream endobj\n2 0 obj<</Type/XRef/Root 6 0 R/Info 4 0 R>>stream\nendstream endobj",
        ];
        let expected =
            PdfFacts { title: "Packed".into(), language: "de".into(), pages: Some(12), ..PdfFacts::default() };
        assert_eq!(read(&file.concat(), b""), expected);
    }
}

//! Reads the flat XML of sitemaps and oEmbed documents.

use encoding_rs::{Encoding, UTF_8};
use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader};

use crate::text::decode_entities;

const MAX_DEPTH: usize = 32;
const MAX_DECLARATION_BYTES: usize = 200;
/// Enough to get past a prolog and a few comments.
const OPENING_BYTES: usize = 64 * 1024;
/// Past this, a text is too long for an address or a title anyway.
const MAX_TEXT_BYTES: usize = 64 * 1024;

/// As text, it completes the sentence "The file …".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum XmlError {
    #[error("is not well-formed XML on line {0}")]
    Malformed(usize),
    #[error("is not in {0}, the encoding that it declares or implies. Save it as UTF-8")]
    Encoding(&'static str),
    #[error("is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("ends before its last element is closed, so it was cut short")]
    CutShort,
}

/// An element that has ended.
pub(crate) struct Element<'a> {
    /// The names that lead to it, its own last, in lower case and without prefixes.
    pub path: &'a [String],
    /// Trimmed. For an Atom link to a page, its `href`.
    pub text: &'a str,
    /// Whether its text has an `&` that is not escaped, which a strict parser refuses.
    pub has_bare_ampersand: bool,
}

/// The first text of a file, to tell what kind of file it is.
pub(crate) fn opening(bytes: &[u8]) -> String {
    let text = UTF_8.decode(&bytes[..bytes.len().min(OPENING_BYTES)]).0;
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned()
}

/// The encoding in the XML declaration that `bytes` start with.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    // `DecodingReader` ends a declaration at its first `>`, and panics if it is given an encoding any later.
    let end = bytes.iter().take(MAX_DECLARATION_BYTES).position(|&byte| byte == b'>')?;
    let start = String::from_utf8_lossy(&bytes[..=end]);
    match Reader::from_str(&start).read_event() {
        Ok(Event::Decl(declaration)) if start.starts_with("<?xml") => declaration.encoder(),
        _ => None,
    }
}

/// Calls `visit` at each element's end, until it returns false.
pub(crate) fn each_element(bytes: &[u8], mut visit: impl FnMut(Element<'_>) -> bool) -> Result<(), XmlError> {
    let mut reader = Reader::from_reader(DecodingReader::new(bytes));
    // Generators leave the ampersands of addresses unescaped.
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    // The reader takes a declaration's encoding only right after it, and only at the very start.
    let mut declared = declared_encoding(bytes);
    let mut buffer = Vec::new();
    let mut path = Vec::new();
    let mut text = String::new();
    let mut has_bare_ampersand = false;
    let mut line = 1;
    loop {
        buffer.clear();
        let event = match reader.read_event_into(&mut buffer) {
            Ok(event) => event,
            Err(Error::Io(_) | Error::Encoding(_)) => {
                return Err(XmlError::Encoding(reader.get_ref().encoding().name()));
            }
            Err(_) => return Err(XmlError::Malformed(line)),
        };
        if let Some(encoding) = declared.take() {
            reader.get_mut().set_encoding(encoding.output_encoding());
        }
        line += memchr::memchr_iter(b'\n', event.as_bytes()).count();
        match event {
            Event::Start(_) if path.len() == MAX_DEPTH => return Err(XmlError::TooDeep),
            Event::Start(start) => {
                path.push(start.local_name().as_ref().to_ascii_lowercase());
                text.clear();
                text.extend(page_link(&start));
            }
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if text.len() > MAX_TEXT_BYTES => {}
            Event::Text(part) => {
                has_bare_ampersand |= part.contains('&');
                text.push_str(&part);
            }
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(name) if &*name == "amp" => text.push('&'),
            Event::GeneralRef(name) => text.push_str(&decode_entities(&format!("&{};", &*name))),
            Event::End(_) => {
                if !visit(Element { path: &path, text: text.trim(), has_bare_ampersand }) {
                    return Ok(());
                }
                has_bare_ampersand = false;
                path.pop();
                text.clear();
            }
            Event::Eof if path.is_empty() => return Ok(()),
            Event::Eof => return Err(XmlError::CutShort),
            _ => {}
        }
    }
}

/// The address in Atom's `<link href>`, unless its `rel` says that it leads to something other than the entry.
fn page_link(start: &BytesStart<'_>) -> Option<String> {
    if start.local_name().as_ref() != "link" {
        return None;
    }
    let attribute = |name: &str| start.try_get_attribute(name).ok().flatten();
    if attribute("rel").is_some_and(|rel| rel.value != "alternate") {
        return None;
    }
    Some(decode_entities(&attribute("href")?.value))
}

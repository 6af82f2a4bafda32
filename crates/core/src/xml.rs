//! Reads the flat XML of sitemaps and oEmbed documents.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::extract::{charset, decode_entities};

const MAX_DEPTH: usize = 32;

/// By its byte-order mark, or as UTF-8 if it is that, or by its declaration, or else as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = || charset::xml_declaration(bytes.trim_ascii_start()).map(Encoding::output_encoding);
    let valid = || str::from_utf8(bytes).ok().map(|_| UTF_8);
    charset::certain(bytes, "").or_else(valid).or_else(declared).unwrap_or(WINDOWS_1252).decode(bytes).0
}

/// Calls `visit` at each element's end with the names that lead to it, less their prefixes, and its trimmed text.
///
/// It stops when `visit` returns false. The error completes the sentence "The file …".
pub(crate) fn each_element(xml: &str, mut visit: impl FnMut(&[String], &str) -> bool) -> Result<(), String> {
    let mut reader = Reader::from_str(xml);
    // Generators leave the ampersands of addresses unescaped.
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let (mut path, mut text) = (Vec::new(), String::new());
    let line = |position: u64| xml.bytes().take(position as usize).filter(|&byte| byte == b'\n').count() + 1;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|_| format!("is not well-formed XML on line {}", line(reader.error_position())))?;
        let written = xml.get(start..reader.buffer_position() as usize).unwrap_or_default();
        match event {
            Event::Start(_) if path.len() == MAX_DEPTH => return Err(format!("is nested more than {MAX_DEPTH} deep")),
            Event::Start(_) => {
                let name =
                    written.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next().unwrap_or_default();
                path.push(name.rsplit(['<', ':']).next().unwrap_or_default().to_ascii_lowercase());
                text.clear();
            }
            Event::Text(_) => text.push_str(written),
            Event::GeneralRef(_) if written == "&amp;" => text.push('&'),
            Event::GeneralRef(_) => text.push_str(&decode_entities(written)),
            Event::CData(_) => {
                text.push_str(written.get("<![CDATA[".len()..written.len() - "]]>".len()).unwrap_or_default())
            }
            Event::End(_) => {
                if !visit(&path, text.trim()) {
                    return Ok(());
                }
                path.pop();
                text.clear();
            }
            Event::Eof if path.is_empty() => return Ok(()),
            Event::Eof => return Err("ends before its last element is closed, so it was cut short".to_owned()),
            _ => {}
        }
    }
}

//! The text of a saved list, whatever program saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Detection is slow, so it sees only this much, counted from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 * 1024;
/// A top-level domain of Western Europe, which makes the detector prefer Windows-1252 where a short file leaves doubt.
const WESTERN_HINT: &[u8] = b"uk";

/// The file is not a text file. The message says what it is instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is {0}, not text. Save it as CSV or plain text first")]
pub struct NotText(&'static str);

/// Reads UTF-8, UTF-16 with its byte-order mark, or a legacy encoding such as Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    if let Some(format) = document_format(bytes) {
        return Err(NotText(format));
    }
    let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end], sample_end == bytes.len());
    // A byte-order mark overrides the guess.
    let (text, _, _) = detector.guess(Some(WESTERN_HINT), Utf8Detection::Allow).decode(bytes);

    // Exports leave padding, DOS's end mark or a stray NUL now and then; a binary file is full of NULs.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.matches('\0').count() > 1 + text.len() / 100 {
        return Err(NotText("a binary file or UTF-16 without a byte-order mark"));
    }
    Ok(text.replace('\0', ""))
}

/// Names the formats that people mistake for a list, by their first bytes.
fn document_format(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        Some("a spreadsheet or an archive")
    } else if bytes.starts_with(b"%PDF") {
        Some("a PDF")
    } else if bytes.starts_with(b"{\\rtf") {
        Some("a rich text document")
    } else {
        None
    }
}

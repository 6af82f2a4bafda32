//! The text of a saved list, whatever program saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A top-level domain of Western Europe, which makes the detector prefer Windows-1252 where a short file leaves doubt.
const WESTERN_HINT: &[u8] = b"uk";

/// The file is not a text file. The message says what it is instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is {0}, not text. Save it as CSV or plain text first")]
pub struct NotText(&'static str);

/// Reads UTF-8, UTF-16 with its byte-order mark, or a legacy encoding such as Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(Some(WESTERN_HINT), Utf8Detection::Allow).decode(bytes);

    // Exports leave padding, DOS's end mark or a stray NUL now and then; a binary file is full of NULs.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    match infer::get(bytes).map(|kind| kind.extension()) {
        Some("xlsx" | "xls" | "ods" | "zip") => Err(NotText("a spreadsheet or an archive")),
        Some("pdf") => Err(NotText("a PDF")),
        Some("rtf") => Err(NotText("a rich text document")),
        _ if text.matches('\0').count() > 1 + text.len() / 100 => {
            Err(NotText("a binary file or UTF-16 without a byte-order mark"))
        }
        _ => Ok(text.replace('\0', "")),
    }
}

//! Finds a page's encoding in the WHATWG order: byte-order mark, header, `<meta>`, detection.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use url::Url;

/// How much of a page is judged, from its first byte that is not ASCII.
const DETECTION_BYTES: usize = 64 * 1024;
/// The detector is slow, and sure of itself well before this.
const MAX_EVIDENCE_BYTES: usize = 8 * 1024;
/// Only the ASCII that is next to other bytes tells it anything.
const CONTEXT_BYTES: usize = 8;

/// The encoding that nothing inside the page can overrule.
pub(crate) fn certain(body: &[u8], content_type: &str) -> Option<&'static Encoding> {
    let unmarked_utf16 = match body {
        [b'<', 0, ..] => Some(UTF_16LE),
        [0, b'<', ..] => Some(UTF_16BE),
        _ => None,
    };
    Encoding::for_bom(body)
        .map(|(encoding, _)| encoding)
        .or_else(|| parameter(content_type, "charset"))
        .or(unmarked_utf16)
}

/// The encoding of a page that had no certain one, given what its `<meta>` declares.
pub(super) fn from_content(body: &[u8], meta: Option<&'static Encoding>, url: &Url) -> &'static Encoding {
    match meta.or_else(|| xml_declaration(body)) {
        Some(encoding) if encoding == X_USER_DEFINED => WINDOWS_1252,
        // A declaration that could be read as ASCII is not in UTF-16.
        Some(encoding) => encoding.output_encoding(),
        None => detect(body, url),
    }
}

/// The encoding named by `name=label` in a Content-Type or an XML declaration.
pub(super) fn parameter(text: &str, name: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let value = text.split(name).skip(1).find_map(|rest| rest.trim_start().strip_prefix('='))?;
    let label = value.trim_start_matches([' ', '"', '\'']).split([';', ',', ' ', '"', '\'']).next()?;
    Encoding::for_label(label.as_bytes())
}

pub(crate) fn xml_declaration(body: &[u8]) -> Option<&'static Encoding> {
    let declaration = body[..body.len().min(200)].strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    parameter(&String::from_utf8_lossy(declaration), "encoding")
}

fn detect(body: &[u8], url: &Url) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(body).saturating_sub(16);
    let sample = &body[start..body.len().min(start + DETECTION_BYTES)];
    if is_nearly_utf8(sample) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&evidence(sample), false);
    // The detector panics on any other kind of label.
    let is_plain =
        |label: &&str| label.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    let top_level_domain = url.domain().and_then(|name| name.rsplit('.').next()).filter(is_plain);
    detector.guess(top_level_domain.map(str::as_bytes), Utf8Detection::Allow)
}

fn evidence(sample: &[u8]) -> Vec<u8> {
    let shortened = sample.chunk_by(|one, next| one.is_ascii() == next.is_ascii()).flat_map(|run| match run.len() {
        length if length > 2 * CONTEXT_BYTES && run[0].is_ascii() => {
            [&run[..CONTEXT_BYTES], b" ", &run[length - CONTEXT_BYTES..]]
        }
        _ => [run, b"", b""],
    });
    shortened.flatten().copied().take(MAX_EVIDENCE_BYTES).collect()
}

/// A stray byte, or a character cut off at the end, does not make a page any less UTF-8.
fn is_nearly_utf8(sample: &[u8]) -> bool {
    let (mut characters, mut faults) = (0, 0);
    for chunk in sample.utf8_chunks() {
        characters += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    characters >= 5 * faults
}

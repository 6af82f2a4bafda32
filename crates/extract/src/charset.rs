//! Finds a page's encoding in the HTML standard's order: byte-order mark, header, `<meta>`, detection.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252, X_USER_DEFINED};

use crate::input::Html;
use crate::{scan, xml};

/// How much of a page the detector gets, from its first byte that is not ASCII. It is slow.
const DETECTION_BYTES: usize = 8 * 1024;

pub(crate) fn in_browser(page: Html<'_>) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(page.body) {
        return encoding;
    }
    if let Some(encoding) = page.charset.and_then(|label| Encoding::for_label(label.as_bytes())) {
        return encoding;
    }
    match scan::declared_charset(page.body, page.is_xml).or_else(|| xml::declared_encoding(page.body)) {
        Some(encoding) if encoding == X_USER_DEFINED => WINDOWS_1252,
        // A declaration that could be read as ASCII is not in UTF-16.
        Some(encoding) => encoding.output_encoding(),
        None => detect(page),
    }
}

pub(crate) fn detect(page: Html<'_>) -> &'static Encoding {
    let end = page.body.len().min(Encoding::ascii_valid_up_to(page.body) + DETECTION_BYTES);
    // The detector says the same of such bytes, but only after it has tried twenty other encodings on them.
    if str::from_utf8(&page.body[..end]).err().is_none_or(|error| error.error_len().is_none()) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&page.body[..end], false);
    // The detector panics on any other kind of label.
    let is_plain =
        |label: &&str| label.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    let top_level_domain = page.url.domain().and_then(|name| name.rsplit('.').next()).filter(is_plain);
    detector.guess(top_level_domain.map(str::as_bytes), Utf8Detection::Allow)
}

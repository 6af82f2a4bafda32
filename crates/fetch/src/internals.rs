//! The reading of an answer with no runtime and no network, for the fuzz targets.

use http::HeaderMap;

use crate::decode::{MAX_CODINGS, append, decode};
use crate::header_rules::HeaderRules;
use crate::{Head, head};

/// The `X-Robots-Tag` values that a `_headers` file gives `url`.
pub fn robots_tags(file: &str, url: &url::Url) -> Vec<String> {
    HeaderRules::parse(file).robots_tags(url)
}

/// The head, and at most `limit` bytes of the body if it can be decompressed.
pub fn read_answer(status: u16, headers: &HeaderMap, body: &[u8], limit: usize) -> (Head, Option<Vec<u8>>) {
    let mut codings = head::codings(headers);
    codings.truncate(MAX_CODINGS);
    let mut decoded = Vec::new();
    let stop = decode(body, &codings, limit, &mut |piece| append(&mut decoded, piece, limit));
    (Head::read(status, headers), stop.ok().map(|_| decoded))
}

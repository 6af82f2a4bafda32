//! A page and its evidence as one opaque text, from which the web app analyses it again with a person's edits.
//!
//! It is a copy that may lapse: one that another release wrote need not open, and the page is then inspected again.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use jiff::Timestamp;

use crate::analysis::Analysis;
use crate::document::Document;
use crate::evidence::Evidence;

const FORMAT_VERSION: &str = "1:";
/// Above a page and the eighteen others that its evidence can hold, each at its own limit.
const MAX_BYTES: u64 = 64 << 20;

pub(super) fn write(analysis: &Analysis) -> Option<String> {
    let json = serde_json::to_vec(&(&analysis.document, &analysis.evidence, analysis.evidence.now.as_second())).ok()?;
    // The crawlers mostly get the same page, and each has its own copy here.
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(&json).ok()?;
    Some(FORMAT_VERSION.to_owned() + &BASE64_STANDARD.encode(encoder.finish().ok()?))
}

pub fn read(replay: &str) -> Option<(Arc<Document>, Evidence)> {
    let packed = BASE64_STANDARD.decode(replay.strip_prefix(FORMAT_VERSION)?).ok()?;
    let mut json = Vec::new();
    DeflateDecoder::new(packed.as_slice()).take(MAX_BYTES).read_to_end(&mut json).ok()?;
    let (document, mut evidence, second): (Arc<Document>, Evidence, i64) = serde_json::from_slice(&json).ok()?;
    evidence.now = Timestamp::from_second(second).ok()?;
    Some((document, evidence))
}

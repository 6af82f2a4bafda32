//! The ways in which a build writes down what a file holds.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, SHA256, SHA384, SHA512, digest};

/// Each usual hash in each usual notation, without padding, and always in the same order.
pub(super) fn digests(bytes: &[u8]) -> Vec<String> {
    let mut hashes = vec![md5::compute(bytes).to_vec()];
    for algorithm in [&SHA1_FOR_LEGACY_USE_ONLY, &SHA256, &SHA384, &SHA512] {
        hashes.push(digest(algorithm, bytes).as_ref().to_vec());
    }
    let notations = |hash: &Vec<u8>| {
        [hex::encode(hash), hex::encode_upper(hash), STANDARD_NO_PAD.encode(hash), URL_SAFE_NO_PAD.encode(hash)]
    };
    hashes.iter().flat_map(notations).collect()
}

/// Whether a word could end in one of those, as opposed to being a path or a name.
pub(super) fn may_end_in_digest(word: &[u8]) -> bool {
    const MD5_HEX_CHARS: usize = 32;
    let is_hex = word.iter().rev().take_while(|byte| byte.is_ascii_hexdigit()).count() >= MD5_HEX_CHARS;
    is_hex || word.iter().any(u8::is_ascii_uppercase) && word.iter().any(u8::is_ascii_lowercase)
}

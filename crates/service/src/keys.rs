//! Makes API keys, and recognises the one that a request carries.

use axum::http::HeaderMap;
use ring::digest::{SHA256, digest};
use ring::rand::{SystemRandom, generate};
use subtle::ConstantTimeEq;
use urlmeta_api::{API_KEY_HEADER, ApiKey};

/// It lets people and secret scanners tell a key from its hash.
const PREFIX: &str = "urlmeta_";

pub(crate) enum Presented<'a> {
    /// No key was sent, or the server has none.
    Nothing,
    Known(&'a ApiKey),
    Wrong,
}

pub(crate) fn presented<'a>(headers: &HeaderMap, keys: &'a [ApiKey]) -> Presented<'a> {
    let sent = headers.get(API_KEY_HEADER).map_or(&[][..], |value| value.as_bytes().trim_ascii());
    if keys.is_empty() || sent.is_empty() {
        return Presented::Nothing;
    }
    let hash = sha256(sent);
    keys.iter().find(|key| key.sha256.ct_eq(&hash).into()).map_or(Presented::Wrong, Presented::Known)
}

/// A new key of 256 random bits, and what a server needs to know it.
pub fn new_key(name: &str, max_requests: u64) -> Result<(String, ApiKey), &'static str> {
    let random: [u8; 32] = generate(&SystemRandom::new()).map_err(|_| "the system gave no random bytes")?.expose();
    let key = format!("{PREFIX}{}", hex::encode(random));
    let entry = ApiKey::new(name, sha256(key.as_bytes()), max_requests)?;
    Ok((key, entry))
}

pub(crate) fn sha256(bytes: &[u8]) -> [u8; 32] {
    digest(&SHA256, bytes).as_ref().try_into().expect("a SHA-256 digest has 32 bytes")
}

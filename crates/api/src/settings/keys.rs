//! The entries of `API_KEYS`.

use std::fmt;

use super::error::SettingsError;
use super::parse;

pub(super) const MAX_QUOTA: u64 = 1_000_000_000;

const MAX_NAME_BYTES: usize = 64;
const MAX_KEYS: usize = 1000;

/// A key that a server knows. It displays as its entry in `API_KEYS`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApiKey {
    /// What the logs call it.
    pub name: String,
    /// Of the key. The server never has the key itself.
    pub sha256: [u8; 32],
    /// Its quota in one window.
    pub max_requests: u64,
}

impl ApiKey {
    /// The error says what is wrong, and quotes nothing.
    #[doc(hidden)]
    pub fn new(name: &str, sha256: [u8; 32], max_requests: u64) -> Result<Self, &'static str> {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err("the name is not 1 to 64 letters, digits, dots, hyphens and underscores");
        }
        if !(1..=MAX_QUOTA).contains(&max_requests) {
            return Err("the number of requests is not from 1 to 1000000000");
        }
        Ok(Self { name: name.to_owned(), sha256, max_requests })
    }

    fn parse(entry: &str) -> Result<Self, &'static str> {
        let [name, hash, requests] = entry.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
            return Err("there are not three parts");
        };
        let mut sha256 = [0; 32];
        hex::decode_to_slice(hash, &mut sha256).map_err(|_| "the hash is not 64 hexadecimal digits")?;
        Self::new(name, sha256, requests.parse().unwrap_or(0))
    }
}

impl fmt::Display for ApiKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.name, hex::encode(self.sha256), self.max_requests)
    }
}

/// An error never quotes the list, because a key may have been pasted into it by mistake.
pub(super) fn parse(list: &str) -> Result<Vec<ApiKey>, SettingsError> {
    let mut keys: Vec<ApiKey> = Vec::new();
    for entry in parse::entries(list) {
        let fault = match ApiKey::parse(entry) {
            Ok(_) if keys.len() == MAX_KEYS => "the limit of 1000 keys is passed",
            Ok(key) if keys.iter().any(|known| known.sha256 == key.sha256) => "the hash is that of an earlier one",
            Ok(key) => {
                keys.push(key);
                continue;
            }
            Err(fault) => fault,
        };
        return Err(SettingsError {
            name: "API_KEYS",
            found: format!("wrong in entry {} ({fault})", keys.len() + 1),
            expected: "comma-separated name:sha256-hex:requests entries, as `urlmeta key NAME` prints them".into(),
        });
    }
    Ok(keys)
}

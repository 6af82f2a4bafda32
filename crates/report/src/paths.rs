//! Matches pages by their paths.

use globset::{Glob, GlobSet};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

#[derive(Debug, thiserror::Error)]
pub enum GlobError {
    #[error("\"{pattern}\" is no glob: {reason}")]
    Invalid { pattern: String, reason: String },
    #[error(transparent)]
    TooLarge(#[from] globset::Error),
}

#[derive(Clone)]
pub struct Globs(GlobSet);

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, GlobError> {
        let mut globs = Vec::new();
        for pattern in patterns {
            match Glob::new(pattern) {
                Ok(glob) => globs.push(glob),
                Err(error) => {
                    return Err(GlobError::Invalid { pattern: pattern.clone(), reason: error.kind().to_string() });
                }
            }
        }
        Ok(Self(GlobSet::new(globs)?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// People name a page in several ways: with or without its slashes, query or file name, or by its whole address.
    pub fn matches(&self, url: &Url) -> bool {
        if self.is_empty() {
            return false;
        }
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let bare = path.trim_end_matches('/');
        let folder = format!("{bare}/");
        let index = if path.ends_with('/') { format!("{path}index.html") } else { String::new() };
        let spellings = [&*path, bare, &folder, &index, &url[Position::BeforePath..], url.as_str()];
        let mut spellings = spellings.into_iter().flat_map(|text| [text, text.trim_start_matches('/')]);
        spellings.any(|text| !text.is_empty() && self.0.is_match(text))
    }
}

/// `--include` and `--exclude` together.
#[derive(Clone)]
pub struct Scope {
    pub include: Globs,
    pub exclude: Globs,
}

impl Scope {
    pub fn admits(&self, url: &Url) -> bool {
        (self.include.is_empty() || self.include.matches(url)) && !self.exclude.matches(url)
    }
}

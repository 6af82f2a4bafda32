//! The answer to a batch of URLs.

use serde::{Deserialize, Serialize};

use crate::{Audit, Metadata, Sources, UrlError};

/// One result for each URL, in the order sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Answer {
    pub results: Vec<UrlResult>,
    pub summary: Summary,
}

impl Answer {
    pub fn new(results: Vec<UrlResult>) -> Self {
        let mut summary = Summary::default();
        results.iter().for_each(|result| summary.count(result));
        Self { results, summary }
    }
}

/// How many URLs worked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summary {
    pub requested: usize,
    pub succeeded: usize,
    pub failed: usize,
}

impl Summary {
    pub fn count(&mut self, result: &UrlResult) {
        self.requested += 1;
        match result {
            UrlResult::Page(_) => self.succeeded += 1,
            UrlResult::Failure(_) => self.failed += 1,
        }
    }
}

/// The outcome for one URL; `ok` tells the two shapes apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub enum UrlResult {
    Page(Box<Page>),
    Failure(Failure),
}

impl UrlResult {
    /// As sent.
    pub fn url(&self) -> &str {
        match self {
            Self::Page(page) => &page.url,
            Self::Failure(failure) => &failure.url,
        }
    }
}

/// A page that was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Page {
    /// As sent.
    pub url: String,
    /// Always true.
    pub ok: bool,
    /// After redirects.
    pub final_url: String,
    pub status: u16,
    pub elapsed_ms: u64,
    #[serde(flatten)]
    pub metadata: Metadata,
    pub sources: Sources,
    pub audit: Audit,
    /// What was shortened to keep the result within its size limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub truncated: Vec<String>,
}

/// A URL that gave no page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Failure {
    /// As sent; an entry that was not a string is echoed as its JSON text.
    pub url: String,
    /// Always false.
    pub ok: bool,
    pub elapsed_ms: u64,
    pub error: UrlError,
    /// What was shortened to keep the result within its size limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub truncated: Vec<String>,
}

impl Failure {
    pub fn new(url: String, elapsed_ms: u64, error: UrlError) -> Self {
        Self { url, ok: false, elapsed_ms, error, truncated: Vec::new() }
    }
}

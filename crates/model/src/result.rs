//! The answer to a batch of URLs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Audit, Details, Metadata, Sources, UrlError, Verdict, Verdicts};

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

    pub fn platforms(&self) -> Option<&Verdicts> {
        match self {
            Self::Page(page) => page.platforms.as_ref(),
            Self::Failure(failure) => failure.platforms.as_ref(),
        }
    }

    pub fn platforms_mut(&mut self) -> &mut Option<Verdicts> {
        match self {
            Self::Page(page) => &mut page.platforms,
            Self::Failure(failure) => &mut failure.platforms,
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
    /// With `include=platforms`: what each platform would show, by its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platforms: Option<BTreeMap<String, Verdict>>,
    /// With `include=details`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Details>,
    /// With `include=fix`: the tags to put in `<head>`, or nothing where none is missing or wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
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
    /// With `asCrawlers`: a crawler may get a page that urlmeta did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platforms: Option<BTreeMap<String, Verdict>>,
    /// What was shortened to keep the result within its size limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub truncated: Vec<String>,
}

impl Failure {
    pub fn new(url: String, elapsed_ms: u64, error: UrlError) -> Self {
        Self { url, ok: false, elapsed_ms, error, platforms: None, truncated: Vec::new() }
    }
}

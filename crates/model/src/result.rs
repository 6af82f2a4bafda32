//! The answer to a batch of URLs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Audit, Details, Metadata, Redirect, Sources, Todo, UrlError, Verdict, Verdicts};

/// One result for each URL, in the order sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Answer {
    /// The outcome for each URL.
    pub results: Vec<UrlResult>,
    /// The counts of `results`.
    pub summary: Summary,
}

impl Answer {
    /// Counts `results` to make their summary.
    pub fn new(results: Vec<UrlResult>) -> Self {
        let mut summary = Summary::default();
        for result in &results {
            summary.count(result);
        }
        Self { results, summary }
    }
}

/// How many URLs worked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summary {
    /// All the URLs, duplicates included.
    pub requested: usize,
    /// The URLs that gave a page.
    pub succeeded: usize,
    /// The URLs that gave an error.
    pub failed: usize,
}

impl Summary {
    /// Adds one result to the counts.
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
    /// The page was read.
    Page(Box<Page>),
    /// No page could be read.
    Failure(Failure),
}

impl UrlResult {
    /// The URL as it was sent.
    pub fn url(&self) -> &str {
        match self {
            Self::Page(page) => &page.url,
            Self::Failure(failure) => &failure.url,
        }
    }

    /// Each platform's verdict, where verdicts were asked for.
    pub fn platforms(&self) -> Option<&Verdicts> {
        match self {
            Self::Page(page) => page.platforms.as_ref(),
            Self::Failure(failure) => failure.platforms.as_ref(),
        }
    }

    /// The verdicts, to change or replace.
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
    /// The URL as it was sent.
    pub url: String,
    /// Always true.
    #[cfg_attr(feature = "openapi", schema(schema_with = crate::openapi::always_true))]
    pub ok: bool,
    /// The page's address after redirects.
    pub final_url: String,
    /// The HTTP status of the last answer.
    pub status: u16,
    /// The time spent on this URL, without the wait for its turn.
    pub elapsed_ms: u64,
    /// The 13 fields. In JSON they are members of the page itself.
    #[serde(flatten)]
    pub metadata: Metadata,
    /// Where each field came from.
    pub sources: Sources,
    /// How complete the metadata is, and what is wrong with it.
    pub audit: Audit,
    /// With `include=platforms`: what each platform would show, by its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platforms: Option<BTreeMap<String, Verdict>>,
    /// With `include=details`: the tags, images and redirects behind the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Details>,
    /// With `include=fix`: the tags to put in `<head>`, or nothing where none is missing or wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// With `include=todo`: the preview score, and what to fix first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub todo: Option<Todo>,
    /// With `include=todo`: its score, where a script looks first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preview_score: Option<u8>,
    /// With `include=replay`: the page and its side requests, for urlmeta's own web app.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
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
    /// The URL as it was sent. An entry that was not a string is echoed as its JSON text.
    pub url: String,
    /// Always false.
    #[cfg_attr(feature = "openapi", schema(schema_with = crate::openapi::always_false))]
    pub ok: bool,
    /// The time spent on this URL, without the wait for its turn.
    pub elapsed_ms: u64,
    /// What happened, and what to try.
    pub error: UrlError,
    /// With `include=details`: the last address that was requested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub final_url: Option<String>,
    /// With `include=details`: the answers that redirected, in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redirects: Option<Vec<Redirect>>,
    /// What each platform would show for a file, or with `asCrawlers` for what its crawler got.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platforms: Option<BTreeMap<String, Verdict>>,
    /// With `include=todo`: the list for those verdicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub todo: Option<Box<Todo>>,
    /// What was shortened to keep the result within its size limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub truncated: Vec<String>,
}

impl Failure {
    /// A failure with no verdicts.
    pub fn new(url: String, elapsed_ms: u64, error: UrlError) -> Self {
        Self {
            url,
            ok: false,
            elapsed_ms,
            error,
            final_url: None,
            redirects: None,
            platforms: None,
            todo: None,
            truncated: Vec::new(),
        }
    }
}

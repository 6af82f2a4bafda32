//! What the steps of the pipeline give, with the memory that each holds.

use std::sync::Arc;

use serde_json::Value;
use url::Url;
use urlmeta_fetch::{Failed, FetchError, Room};
use urlmeta_model::Redirect;
use urlmeta_rules::{Document, ImageCheck, OtherPage, SideRequest};

/// What is at an address.
pub(crate) enum Fetched {
    Page(Box<Loaded>),
    /// Anything but HTML.
    File(Box<FetchedFile>),
}

pub(crate) struct FetchedFile {
    pub url: Url,
    pub redirects: Vec<Redirect>,
    pub media_type: Option<String>,
}

/// A page that has been read, before any side request.
pub(crate) struct Loaded {
    /// After redirects.
    pub url: Url,
    /// Shared with the workers that look at it.
    pub document: Arc<Document>,
    /// The side requests that the page itself shows the need for.
    pub(super) wanted: Vec<SideRequest>,
    /// About how much memory it holds.
    pub(super) bytes: usize,
    pub room: Room,
    /// Whether a preview sent it with `noindex` in a header. The document is without that.
    pub had_noindex_header: bool,
}

impl Fetched {
    /// For callers to whom a file is a failure.
    pub fn into_page(self) -> Result<Loaded, Box<Failed>> {
        match self {
            Self::Page(page) => Ok(*page),
            Self::File(file) => {
                let error = FetchError::NotHtml(file.media_type);
                Err(Box::new(Failed { error, url: file.url, redirects: file.redirects }))
            }
        }
    }
}

/// An oEmbed document, with the room that it takes.
pub(crate) type Oembed = Option<Arc<(Value, Room)>>;

/// What requesting an image showed. It keeps what was learned before any failure.
#[derive(Clone)]
pub(crate) struct ImageOutcome {
    pub check: ImageCheck,
    pub error: Option<FetchError>,
}

impl ImageOutcome {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let hops: usize = self.check.hops.iter().map(|hop| hop.as_str().len()).sum();
        size_of::<Self>() + self.check.probe.url.len() + hops
    }
}

/// What is at one address, for every page that names it.
#[derive(Clone)]
pub(crate) struct OtherPageOutcome {
    pub page: OtherPage,
    /// Keeps the page's room in the memory budget.
    pub loaded: Option<Arc<Loaded>>,
}

impl OtherPageOutcome {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        2 * self.page.final_url.as_str().len() + self.loaded.as_ref().map_or(0, |page| page.bytes)
    }
}

//! The answer of `/pages`.

use serde::{Deserialize, Serialize};

use crate::UrlError;
use crate::open_enum::open_enum;

/// The addresses of a site's pages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PageList {
    /// At most 500, each once, in the order that the site lists them.
    pub pages: Vec<String>,
    /// Where they were found.
    pub source: PageSource,
    /// Whether a limit or an unreadable sitemap kept some pages out.
    pub partial: bool,
    /// Why there are no pages, where there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<UrlError>,
}

impl PageList {
    /// The most pages in one list.
    pub const MAX_PAGES: usize = 500;

    /// A list with no pages yet.
    pub fn new(source: PageSource) -> Self {
        Self { pages: Vec::new(), source, partial: false, error: None }
    }
}

open_enum! {
    /// Where a site's pages were found. Later releases may add values.
    PageSource {
        /// In its sitemaps.
        Sitemap = "sitemap",
        /// In the links of the page that was named.
        Links = "links",
    }
}

//! What is gathered only for the platforms that are judged on request.

use serde::{Deserialize, Serialize};

use crate::wire_enum;

/// What the opt-in platforms heed beyond a page's tags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Extras {
    /// The page in each encoding that a chosen platform reads it in. Mostly there is one.
    pub readings: Vec<Reading>,
    /// Whether a redirect on the way to the page had a relative `Location`.
    pub relative_redirect: bool,
    /// The probed images that were served without a `Content-Length`.
    pub images_without_length: Vec<String>,
}

wire_enum! {
    /// How a platform decides on a page's encoding.
    #[non_exhaustive]
    Decoder {
        /// As a browser does.
        Browser = "browser",
        /// By the page's own label, if its bytes fit that. The `Content-Type` header is ignored.
        Page = "page",
        /// UTF-8 where the bytes allow it, whatever is declared.
        Bytes = "bytes",
        /// UTF-8, unless a `<meta charset>` in the head names another.
        MetaCharset = "meta-charset",
    }
}

/// A page's markup, read in one encoding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Reading {
    /// Those that come to this encoding.
    pub decoders: Vec<Decoder>,
    /// Its name.
    pub encoding: String,
    /// Whether a browser reads the page in another.
    pub differs_from_browser: bool,
    /// The preview tags of which `tags` does not tell all.
    pub spellings: Vec<Spelling>,
    /// The offset at which a browser that runs scripts puts no more tags in the head, or null.
    pub head_end: Option<usize>,
    /// The text of all `<title>` elements run together, with those of SVG images.
    pub all_titles: String,
    /// The first `title`, `h1`, `h2` or `h3` that holds one piece of text and nothing else, or null.
    pub heading: Option<Fallback>,
    /// The first text outside the head, the navigation and the like, until it is 200 characters long.
    pub opening: String,
    /// The microdata image, or else the `img` of the largest declared size, the first `img` or the icon, or null.
    pub picture: Option<Fallback>,
}

/// How one of `tags` is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Spelling {
    /// The tag's offset.
    pub offset: usize,
    /// Its value in this encoding and with its white space, or null where that is as in `tags`.
    pub value: Option<String>,
    /// Whether it has its key in both `property` and `name`.
    pub named_twice: bool,
    /// Whether it is inside `<noscript>`.
    pub in_noscript: bool,
    /// Whether its `property` or `content` is not in double quotes.
    pub unquoted: bool,
}

/// What a platform takes from the page where no tag gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Fallback {
    /// The name of the element that it is from.
    pub element: String,
    /// Its text or address, as written.
    pub value: String,
}

//! What a caller asks for.

use serde::{Deserialize, Serialize};

use crate::{PlatformChoice, platform_choice, wire_enum};

/// The body of `POST /fetch-metadata`. Unknown keys are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Request {
    /// At most `limits.maxUrlsPerRequest` addresses. One without a scheme gets `https://`.
    #[cfg_attr(feature = "openapi", schema(min_items = 1))]
    pub urls: Vec<String>,
    /// How to inspect them. In JSON its members stand beside `urls`.
    #[serde(flatten)]
    pub options: Options,
}

/// How to inspect each URL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema, utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Options {
    /// Request the preview image, to report its size and whether it loads.
    pub probe_image: bool,
    /// Read a page that is over the size limit up to that limit, instead of refusing it.
    pub allow_partial: bool,
    /// Sent as `Accept-Language`, such as `de` or `pt-BR, pt;q=0.8`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(pattern = "^[A-Za-z*][A-Za-z0-9 *,.;=_-]{0,255}$"))]
    #[cfg_attr(feature = "openapi", param(pattern = "^[A-Za-z*][A-Za-z0-9 *,.;=_-]{0,255}$"))]
    pub language: Option<String>,
    /// Further parts of each result.
    pub include: Vec<Include>,
    /// Request the page, its image and robots.txt as each platform's crawler does. Implies `platforms`, and takes one URL.
    pub as_crawlers: bool,
    /// The platforms that the verdicts, the to-do list and the fix are for. Naming any adds `platforms` to `include`.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "platform_choice::one_or_several")]
    #[cfg_attr(feature = "openapi", schema(value_type = platform_choice::PlatformChoices, required = false))]
    pub platforms: Vec<PlatformChoice>,
}

wire_enum! {
    /// A part of a result that is given only on request.
    #[non_exhaustive]
    Include {
        /// What each platform would show.
        Platforms = "platforms",
        /// The tags, images and redirects behind the result.
        Details = "details",
        /// The tags to add, ready to paste.
        Fix = "fix",
        /// The preview score, and what to fix first.
        Todo = "todo",
        /// What urlmeta's own web app needs to try edits. Its form can change with any release.
        Replay = "replay",
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            probe_image: true,
            allow_partial: false,
            language: None,
            include: Vec::new(),
            as_crawlers: false,
            platforms: Vec::new(),
        }
    }
}

impl Options {
    /// Whether results will have `part`.
    pub fn includes(&self, part: Include) -> bool {
        let is_implied = part == Include::Platforms && (self.as_crawlers || !self.platforms.is_empty());
        is_implied || self.include.contains(&part)
    }

    /// Whether the platforms are judged, which takes side requests of its own.
    #[doc(hidden)]
    pub fn needs_verdicts(&self) -> bool {
        self.includes(Include::Platforms) || self.includes(Include::Todo)
    }

    /// Whether `text` can go out as `Accept-Language`.
    pub fn is_language(text: &str) -> bool {
        text.len() <= 256
            && text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '*')
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " *,.;=_-".contains(c))
    }
}

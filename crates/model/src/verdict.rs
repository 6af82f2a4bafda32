//! What one platform would show for a page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Level, wire_enum};

/// Verdicts by platform id. Later releases may add platforms.
pub type Verdicts = BTreeMap<String, Verdict>;

/// What a platform would show, by its own tag order and limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    pub card: Card,
    /// Cut where the platform cuts by characters or bytes.
    pub title: String,
    pub description: String,
    /// Empty where the card has no picture.
    pub image: String,
    pub site_name: String,
    /// The card's accent, where the platform takes one from the page.
    pub color: String,
    /// The tag that each part of the card came from.
    pub tags: BTreeMap<String, String>,
    /// How to clear the platform's cache.
    pub refresh: String,
    /// Errors first.
    pub findings: Vec<Finding>,
    /// What is not known about this platform.
    pub notes: Vec<String>,
    /// With `asCrawlers`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crawl: Option<Crawl>,
}

impl Verdict {
    /// The ids of the rules that it found broken, each once.
    pub fn rules(&self) -> Vec<&'static str> {
        let mut rules = Vec::new();
        for finding in &self.findings {
            rules.extend(Some(finding.rule.as_str()).filter(|rule| !rules.contains(rule)));
        }
        rules
    }

    /// The level of its most serious finding.
    pub fn worst(&self) -> Option<Level> {
        self.findings.iter().map(|finding| finding.level).min()
    }
}

wire_enum! {
    /// `large` and `small` are picture layouts, `text` has no usable picture, and `none` is a bare link.
    #[derive(Default)]
    Card {
        Large = "large",
        Small = "small",
        Text = "text",
        #[default]
        None = "none",
    }
}

/// The request that was made as a platform's crawler.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Crawl {
    pub user_agent: String,
    /// The `Range` header, where the crawler sends one.
    pub range: Option<String>,
    /// Of the page's last answer: 206 where the range was honoured, null where there was none.
    pub status: Option<u16>,
    pub image_status: Option<u16>,
}

/// A platform's rule that the page breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    pub rule: PlatformRule,
    /// `error` only where the preview loses its picture or its card.
    pub level: Level,
    /// What it is about: `page`, `image` or the like, or the tag to add or change.
    pub subject: String,
    pub message: String,
    pub fix: String,
    pub source: Citation,
}

/// Where a rule is stated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Citation {
    pub url: String,
    pub grade: Grade,
}

wire_enum! {
    /// The vendor's documentation, the platform's source code, or a third party's report.
    Grade {
        Vendor = "vendor",
        Source = "source",
        Reported = "reported",
    }
}

wire_enum! {
    /// The stable id of a finding. Later releases may add ids.
    #[non_exhaustive]
    PlatformRule {
        TagMissing = "tag-missing",
        TagInvalid = "tag-invalid",
        TagsTooLate = "tags-too-late",
        OembedIncomplete = "oembed-incomplete",
        TitleCut = "title-cut",
        DescriptionCut = "description-cut",
        ImageBroken = "image-broken",
        ImageUnchecked = "image-unchecked",
        ImageRelative = "image-relative",
        ImageTooHeavy = "image-too-heavy",
        ImageTooSmall = "image-too-small",
        ImageTooLarge = "image-too-large",
        ImageFormat = "image-format",
        ImageRatio = "image-ratio",
        ImageSizeUndeclared = "image-size-undeclared",
        PageFormat = "page-format",
        RobotsBlocked = "robots-blocked",
        CrawlerRefused = "crawler-refused",
        CrawlerUnchecked = "crawler-unchecked",
        TooManyRedirects = "too-many-redirects",
    }
}

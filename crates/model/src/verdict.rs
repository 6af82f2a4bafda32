//! What one platform would show for a page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Impact, Level, PlatformRule, wire_enum};

/// Verdicts by platform id. Later releases may add platforms.
pub type Verdicts = BTreeMap<String, Verdict>;

/// What a platform would show, by its own tag order and limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// The card's layout.
    pub card: Card,
    /// Cut where the platform cuts by characters or bytes.
    pub title: String,
    /// Cut as the title is.
    pub description: String,
    /// Empty where the card has no picture.
    pub image: String,
    /// From `og:site_name`, or empty.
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
            let id = finding.rule.as_str();
            if !rules.contains(&id) {
                rules.push(id);
            }
        }
        rules
    }
}

wire_enum! {
    /// `large` and `small` are picture layouts, `text` has no usable picture, and `none` is a bare link.
    #[derive(Default)]
    Card {
        /// A picture across the card.
        Large = "large",
        /// A thumbnail beside the text.
        Small = "small",
        /// A card without a picture.
        Text = "text",
        /// A bare link.
        #[default]
        None = "none",
    }
}

/// The request that was made as a platform's crawler.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Crawl {
    /// The `User-Agent` header that was sent.
    pub user_agent: String,
    /// The `Range` header, where the crawler sends one.
    pub range: Option<String>,
    /// Of the page's last answer: 206 where the range was honoured, null where there was none.
    pub status: Option<u16>,
    /// Of the image's last answer, or null where there was none.
    pub image_status: Option<u16>,
}

/// A platform's rule that the page breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The rule that is broken.
    pub rule: PlatformRule,
    /// `error` only where the preview loses its picture or its card.
    pub level: Level,
    /// What it costs on this platform, however well the rule is attested.
    pub impact: Impact,
    /// The address or text at fault. Empty where there is none, as for a missing tag.
    pub value: String,
    /// What it is about: `page`, `image` or the like, or the tag to add or change.
    pub subject: String,
    /// What is wrong, for people. The wording may change.
    pub message: String,
    /// What to do about it.
    pub fix: String,
    /// Where the platform's rule is stated.
    pub source: Citation,
}

/// Where a rule is stated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Citation {
    /// The address of the document or the code.
    pub url: String,
    /// How far it can be relied on.
    pub grade: Grade,
}

wire_enum! {
    /// The vendor's documentation, the platform's source code, or a third party's report.
    Grade {
        /// The platform's own documentation.
        Vendor = "vendor",
        /// The platform's source code.
        Source = "source",
        /// A third party's report.
        Reported = "reported",
    }
}

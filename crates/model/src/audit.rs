//! The audit of one page.

use serde::{Deserialize, Serialize};

use crate::{Field, Importance, Source, wire_enum};

/// How complete a page's metadata is, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    /// The earned share of the scored weights, 0 to 100.
    pub score: u8,
    pub published: usize,
    pub inferred: usize,
    pub missing: usize,
    pub total: usize,
    pub missing_essential: Vec<Field>,
    pub fields: Vec<FieldAudit>,
    /// False when the page asks search engines not to index it.
    pub indexable: bool,
    /// Null when the page has no image or it was not probed.
    pub image: Option<ImageInfo>,
    pub json_ld: JsonLdSummary,
    pub warnings: Vec<Warning>,
}

/// The state of one field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FieldAudit {
    pub key: Field,
    pub label: String,
    /// The tag that publishes this field.
    pub tag: String,
    pub importance: Importance,
    /// Why the tag matters.
    pub hint: String,
    pub status: FieldStatus,
    pub source: Option<Source>,
    /// Whether the field counts towards the score.
    pub scored: bool,
}

wire_enum! {
    /// Whether the page declared a value, urlmeta worked it out, or there is none.
    FieldStatus {
        Published = "published",
        Inferred = "inferred",
        Missing = "missing",
    }
}

/// What requesting the preview image showed. Unknown members are null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ImageInfo {
    pub status: Option<u16>,
    pub content_type: Option<String>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub bytes: Option<u64>,
}

/// The page's JSON-LD in brief.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct JsonLdSummary {
    /// The types of top-level and `@graph` nodes, in order; at most 50.
    pub types: Vec<String>,
    /// A message for each block that did not parse; at most 50.
    pub errors: Vec<String>,
}

/// Something that harms the preview.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Warning {
    pub rule: Rule,
    pub level: Level,
    pub message: String,
}

impl Warning {
    pub fn new(rule: Rule, message: impl Into<String>) -> Self {
        Self { rule, level: rule.level(), message: message.into() }
    }
}

wire_enum! {
    /// How serious a warning is.
    Level {
        Error = "error",
        Warning = "warning",
    }
}

wire_enum! {
    /// The stable id of a warning. Later releases may add ids.
    #[non_exhaustive]
    Rule {
        Noindex = "noindex",
        ImageBroken = "image-broken",
        JsonLdInvalid = "jsonld-invalid",
        ImageUnchecked = "image-unchecked",
        ImageRelative = "image-relative",
        ImageRatio = "image-ratio",
        ImageHeavy = "image-heavy",
        ImageInsecure = "image-insecure",
        DoubleEscaped = "double-escaped",
        DateUnreadable = "date-unreadable",
        MetaRefresh = "meta-refresh",
        PageTruncated = "page-truncated",
        BotChallenge = "bot-challenge",
        AppShell = "app-shell",
    }
}

impl Rule {
    pub fn level(self) -> Level {
        match self {
            Self::Noindex | Self::ImageBroken | Self::JsonLdInvalid => Level::Error,
            _ => Level::Warning,
        }
    }
}

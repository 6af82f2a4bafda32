//! What to fix on a page, one item for each cause.

use serde::{Deserialize, Serialize};

use crate::{Citation, Impact};

/// How well a link shares, and what to do about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Todo {
    /// The preview score: 100 where nothing is broken or flawed, under 80 where anything is broken, and under 50 where
    /// every platform loses the picture or the card.
    pub score: u8,
    /// One for each cause, worst first.
    pub items: Vec<TodoItem>,
}

/// One cause, however many warnings and findings it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TodoItem {
    /// The id of a warning's or a finding's rule. Later releases may add ids.
    pub rule: String,
    /// The worst that it does on any platform.
    pub impact: Impact,
    /// A headline for people. The wording may change.
    pub title: String,
    /// What it is about: `page`, `image` or the like, or the tag to add or change.
    pub subject: String,
    /// The address or text at fault. Empty where there is none, as for a missing tag.
    pub value: String,
    /// The ids of the platforms that have a finding for it. Empty where only the audit has a warning.
    pub platforms: Vec<String>,
    /// What is wrong, for people. The wording may change.
    pub message: String,
    /// What to do, within the limits of all platforms at once. Any lines after the first are to be pasted.
    pub fix: String,
    /// The page of the framework's docs that the first line of `fix` ends with. Absent where the advice is general.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub docs: Option<String>,
    /// Where the platform's rule behind `message` is stated; null where it is urlmeta's own.
    pub source: Option<Citation>,
}

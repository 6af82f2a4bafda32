//! What to fix on a page, one item for each cause.

use serde::{Deserialize, Serialize};

use crate::open_enum::open_enum;
use crate::{Citation, Impact};

/// How well a link shares, and what to do about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Todo {
    /// The preview score: 100 where nothing is broken or flawed, under 80 where anything is broken, and under 50 where
    /// every platform loses the picture or the card.
    pub score: u8,
    /// One for each cause, worst first.
    pub items: Vec<TodoItem>,
    /// What the list and the score do not cover.
    #[serde(default)]
    pub unchecked: Vec<Unchecked>,
    /// Where nothing is broken or flawed: what to do if a platform still shows an old card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub old_card: Option<Box<OldCard>>,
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

/// Something that can spoil the preview, and that urlmeta did not look at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Unchecked {
    /// Its kind.
    pub what: Gap,
    /// A sentence for people. The wording may change.
    pub message: String,
}

open_enum! {
    /// What was not checked. Later releases may add values.
    Gap {
        /// No request was made as the platforms' crawlers.
        Crawlers = "crawlers",
        /// A card's image was not requested, or did not come in time.
        Image = "image",
        /// Some platforms were not chosen.
        Platforms = "platforms",
        /// The page is a single-page shell, and its other routes were not seen.
        Routes = "routes",
    }
}

/// Platforms keep a card for days after the page has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OldCard {
    /// How to refresh it, for people.
    pub message: String,
    /// The platforms' own tools for that, opened on this page, by the platform's id.
    pub debuggers: std::collections::BTreeMap<String, String>,
}

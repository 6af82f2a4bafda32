//! What to fix on a page, one item for each cause.

use serde::{Deserialize, Serialize};

use crate::Citation;
use crate::open_enum::open_enum;

/// How well a link shares, and what to do about it.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Todo {
    /// The preview score: 100 where nothing is broken or flawed, under 80 where anything is broken, and under 50 where
    /// every platform loses the picture or the card.
    pub score: u8,
    /// One for each cause, worst first.
    pub items: Vec<TodoItem>,
    #[doc(hidden)]
    #[serde(skip)]
    pub basis: TodoBasis,
}

/// The basis is not sent, and a list equals itself once it has been.
impl PartialEq for Todo {
    fn eq(&self, other: &Self) -> bool {
        self.score == other.score && self.items == other.items
    }
}

/// One cause, however many warnings and findings it has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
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
    /// Where the platform's rule behind `message` is stated; null where it is urlmeta's own.
    pub source: Option<Citation>,
}

open_enum! {
    /// What a fault does to the preview, worst first. Later releases may add values.
    Impact {
        /// A card or its picture is lost or wrong.
        Broken = "broken",
        /// It shows, but poorly, or is at risk.
        Flawed = "flawed",
        /// Text is cut, or urlmeta did not check something.
        Cosmetic = "cosmetic",
    }
}

/// For a finding from the first release, which gave no impact.
impl Default for Impact {
    fn default() -> Self {
        Self::Unknown
    }
}

/// What the list is made from beside the audit and the verdicts, so that it can be made again for fewer platforms.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TodoBasis {
    /// The value at fault and the fix of each of the audit's warnings, in their order.
    pub faults: Vec<(String, String)>,
    /// The image that `og:image:width` and its like describe. Empty where there is none.
    pub open_graph_image: String,
    pub declares_image_type: bool,
    /// The image on the card that `twitter:card` lays out. Empty where there is none.
    pub twitter_card_image: String,
    /// Whether that card is the small one, which crops its picture to a square.
    pub has_small_twitter_card: bool,
    /// Whether its image is known not to fill the large one.
    pub misfits_large_card: bool,
    /// The images that `urlmeta image` would refuse.
    pub unfittable_images: Vec<String>,
}

//! The one fix for a page's tags. The API's snippet, the app's editor and `urlmeta fix` all carry out this plan.

mod addresses;
mod card;
mod descriptions;
mod field;
mod hints;
mod images;
mod overrides;
mod planner;
mod preview;
mod snippet;
mod texts;

pub use field::{field_tag, needs_tag};
pub use hints::{Edits, Hints, StandIn};
use urlmeta_model::text::{escape, meta_tag};
use urlmeta_model::{Details, Page};

use self::planner::Planner;
use crate::platforms::Platform;
use crate::registry::Rule;

/// What to change in one page.
pub struct Fix {
    /// In the order that they are written.
    pub changes: Vec<Change>,
    /// A sentence for each new value that JSON-LD or oEmbed will hide on some platform.
    pub overrides: Vec<String>,
}

/// One tag to write.
pub struct Change {
    pub name: Name,
    pub value: Value,
    /// The tags that it takes the place of, as indexes into `details.tags`. The first is the one that platforms read.
    pub replaces: Vec<usize>,
    /// Whether it cannot stay where the first of those is.
    pub must_move: bool,
    /// The fault that it cures. `None` where it only goes along with other changes, and no platform misses it.
    pub cause: Option<&'static Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Title,
    Canonical,
    Meta(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Sure(String),
    Guess(String),
    /// Only a person knows it.
    Unknown,
    /// The old tag goes, and nothing takes its place.
    Removed,
}

impl Fix {
    /// `details` are those of `page`, with the probes filled in.
    pub fn plan(page: &Page, details: &Details, hints: &Hints, platforms: &[&'static Platform]) -> Self {
        let tags = crate::details::tags(details);
        let mut planner = Planner::new(page, details, &tags, hints, platforms);
        planner.main_texts();
        let card_image = planner.images();
        planner.own_addresses();
        planner.twitter_card(card_image);
        planner.other_texts();
        let overrides = overrides::of(&planner.changes, details, platforms);
        Self { changes: planner.changes, overrides }
    }
}

impl Name {
    pub fn tag(self, value: &str) -> String {
        match self {
            Self::Title => format!("<title>{}</title>", escape(value)),
            Self::Canonical => format!("<link rel=\"canonical\" href=\"{}\">", escape(value)),
            Self::Meta(key) => meta_tag(key, value),
        }
    }

    /// What people call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Title => "the title element",
            Self::Canonical => "the canonical link",
            Self::Meta("description") => "the meta description",
            Self::Meta(key) => key,
        }
    }

    /// Whether it describes the image tag before it, and so must follow that.
    pub fn describes_image(self) -> bool {
        matches!(self, Self::Meta(key) if key.starts_with("og:image:") || key.starts_with("twitter:image:"))
    }
}

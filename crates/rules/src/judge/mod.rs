//! Applies a platform's definition to a page, and gives the card that it shows with what it finds wrong.

mod card;
mod diversion;
mod files;
mod findings;
mod gallery;
mod image_limits;
mod indexing;
mod json_ld;
mod layout;
mod lookups;
mod markup_limits;
mod missing;
mod obstacles;
mod oembed;
mod page_limits;
mod preview;
mod quirks;
mod reading;
mod shortening;
mod sight;
mod values;

pub(crate) use card::Judge;
pub use diversion::diversion;
pub(crate) use files::file;
pub use preview::Preview;
pub(crate) use preview::{Judged, Sight};
pub(crate) use reading::Part;
pub(crate) use sight::{named_page, page, visit_alone};

//! Each platform's rules as data, and the judge that applies them to a page's details.
//!
//! The engine and the web app's editor run the same code. It is shared between urlmeta's crates and is no public API.

mod definitions;
pub mod edit;
mod image_limits;
mod judge;
mod obstacles;
mod page_limits;
mod reading;
pub mod rules;
mod wording;

pub use definitions::ALL;
pub use judge::{image_address, judge};
pub use obstacles::{Obstacle, Resource};
pub use rules::Platform;
pub use wording::weight;

use crate::{Details, Verdicts};

pub fn by_id(id: &str) -> Option<&'static Platform> {
    ALL.iter().copied().find(|platform| platform.id == id)
}

/// Every platform's verdict on a page that all of them were served alike.
pub fn judge_all(details: &Details) -> Verdicts {
    ALL.iter().map(|platform| (platform.id.to_owned(), judge(platform, Some(details), &[]))).collect()
}

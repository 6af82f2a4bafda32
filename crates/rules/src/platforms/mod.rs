//! Each platform's rules as data, and the code that applies them to a page's details.

mod definitions;
mod diversion;
mod files;
mod findings;
mod image_limits;
mod indexing;
mod json_ld;
mod judge;
mod layout;
pub mod limits;
mod missing;
mod obstacles;
mod page_limits;
mod quirks;
mod reading;
mod references;
pub mod spec;
pub mod strictest;
mod values;
mod wording;

pub use definitions::ALL;
pub use diversion::diversion;
pub use files::{LinkedFile, judge_file};
pub use judge::{Judge, judge};
pub use obstacles::{Obstacle, Resource};
pub use page_limits::was_cut;
pub(crate) use reading::Part;
pub use spec::Platform;
use urlmeta_model::{Details, Verdicts};
pub(crate) use wording::{FIT_IT, all_of, either};

pub fn by_id(id: &str) -> Option<&'static Platform> {
    ALL.iter().copied().find(|platform| platform.id == id)
}

/// The platforms that a person chose, each once and in the order that they are shown. Choosing none means all.
pub fn chosen_or_all(chosen: &[&Platform]) -> Vec<&'static Platform> {
    ALL.iter().copied().filter(|platform| chosen.is_empty() || chosen.contains(platform)).collect()
}

/// Every platform's verdict on a page that all of them were served alike.
pub fn judge_all(details: &Details) -> Verdicts {
    let judge = Judge::new(details);
    ALL.iter().map(|platform| (platform.id.to_owned(), judge.verdict(platform, &[]))).collect()
}

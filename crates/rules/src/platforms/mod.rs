//! Each platform's rules as data, and the code that applies them to a page's details.

mod definitions;
mod diversion;
mod files;
mod findings;
mod gallery;
mod image_limits;
mod indexing;
mod json_ld;
mod judge;
mod layout;
pub mod limits;
mod lookups;
mod markup_limits;
mod missing;
mod obstacles;
mod page_limits;
mod quirks;
mod reading;
mod shortening;
pub mod spec;
pub mod strictest;
mod values;
mod wording;

pub use definitions::{ALL, DEFAULT};
pub use diversion::diversion;
pub use files::{LinkedFile, judge_file};
pub use judge::{Judge, judge};
pub use obstacles::{Obstacle, Resource};
pub(crate) use reading::Part;
pub use spec::Platform;
use urlmeta_model::{Details, PlatformChoice, Verdicts};
#[doc(hidden)]
pub use wording::FIT_IT;
pub(crate) use wording::{all_of, either};

pub fn by_id(id: &str) -> Option<&'static Platform> {
    ALL.iter().copied().find(|platform| platform.id == id)
}

/// The platforms that a person chose, each once and in the order that they are shown. Choosing none means the default ones.
pub fn chosen(choices: &[PlatformChoice]) -> Vec<&'static Platform> {
    let wants_default = choices.is_empty() || choices.contains(&PlatformChoice::Default);
    let is_chosen = |platform: &&Platform| {
        let is_named = choices.iter().any(|choice| *choice == PlatformChoice::All || choice.as_str() == platform.id);
        is_named || wants_default && DEFAULT.contains(platform)
    };
    ALL.iter().copied().filter(is_chosen).collect()
}

/// The choice that gave these verdicts.
pub fn choices_of(verdicts: Option<&Verdicts>) -> Vec<PlatformChoice> {
    verdicts.into_iter().flat_map(Verdicts::keys).filter_map(|id| PlatformChoice::from_name(id)).collect()
}

/// The verdicts on a page that these platforms were all served alike.
pub fn judge_each(details: &Details, platforms: &[&Platform]) -> Verdicts {
    let tags = crate::details::tags(details);
    let judge = Judge::new(details, &tags);
    platforms.iter().map(|platform| (platform.id.to_owned(), judge.verdict(platform, &[]))).collect()
}

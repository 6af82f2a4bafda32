//! Each platform's rules, as data. `judge` applies them to a page.

mod choice;
mod definitions;
pub mod limits;
pub(crate) mod measure;
mod reference;
pub mod rules;
pub mod spec;
pub mod strictest;

pub(crate) use choice::by_id_in_json;
pub use choice::{by_id, choices_of, chosen};
pub use definitions::{ALL, DEFAULT};
pub use reference::Reference;
pub use spec::Platform;

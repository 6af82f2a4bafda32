//! The API's JSON, as a view of an analysis.

mod audit;
mod catalogue;
mod details;
mod field_tags;
pub mod replay;
mod result;

pub use audit::field_audits;
pub use field_tags::{field_tag, needs_tag};
pub use result::{page, todo_list, verdicts};

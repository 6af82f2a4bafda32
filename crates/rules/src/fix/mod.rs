//! Writes the tags that a page lacks or has wrong, from its own values.

mod field;
mod head;

pub use field::{field_tag, needs_tag};
pub(crate) use head::snippet;

//! Writes the tags that a page lacks or has wrong, from its own values.

mod field;

pub use field::{field_tag, needs_tag};

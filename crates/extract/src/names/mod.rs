//! Reduces what a page says about its authors to their names.

mod declared;
mod shown;
mod words;

pub(super) use declared::declared;
pub(super) use shown::{could_be_one, leading_people, pen_name};
pub(super) use words::{is_author_label, without_label, without_lead_in};

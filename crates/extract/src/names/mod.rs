//! Reduces what a page says about its authors to their names.

mod cjk;
mod credits;
mod declared;
mod publisher;
mod shown;
mod tokens;
mod words;

pub(super) use credits::{
    agency_in_dateline, could_be_one, credit, ends_with_other_credit, in_marked_line, is_label, joins_names,
    may_hold_credit, without_lead_in,
};
pub(super) use declared::{declared, names_a_job};
pub(super) use publisher::{Publisher, is_agency, is_handle, is_handle_of, is_impersonal, share_a_word};
pub(super) use shown::{alone_on_line, beside_a_date, beside_a_job, is_person, leading_people, lone_word};

//! What urlmeta knows about link previews: the rule registry, the audit, the platforms and the fix.
//!
//! This crate is a part of urlmeta and has no public API: anything may change in any release. Use `urlmeta-core`.
//! Nothing here does I/O, so the web app runs the same code as the server.

mod audit;
pub mod canonical;
mod details;
mod document;
mod evidence;
pub mod fix;
pub mod platforms;
pub mod registry;
mod result;
mod robots;
pub mod score;
mod signs;
pub mod todo;
pub mod unfurl;

pub use document::{Cut, Delivery, Document};
pub use evidence::{Evidence, ImageCheck, details_with, images_wanted};
pub use result::report;
pub use signs::hosts::{Leftover, leftover};
pub use signs::signed_address::expiry as signature_expiry;

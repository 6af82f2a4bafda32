//! Repairs a built site on disk: its pages' tags, and the images that they name.
//!
//! This crate is a part of the `urlmeta` command and has no public API. Only the command links it, so that the image
//! codecs stay out of the Lambda functions and the web app.

mod copies;
mod files;
mod inspection;
mod page;
pub mod picture;
mod rewrite;

pub use copies::{Copies, FittedCopy};
pub use page::{Edit, Obstacle, Repair, Repaired, Settings};

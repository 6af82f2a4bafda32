//! `/fetch-metadata`, `/unfurl` and `/pages`: who may call them, how often, and what they answer.

#![warn(missing_docs)]

mod cache;
mod caller;
mod client;
mod dynamodb;
mod fetch_metadata;
mod fit;
mod keys;
mod limit;
mod pages;
mod request;
mod route;
mod unfurl;

#[doc(hidden)]
pub use keys::new_key;
pub use route::{Deadline, StartError, router};

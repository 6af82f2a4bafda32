//! `/fetch-metadata`: who may call it, how often, and what it answers.

#![warn(missing_docs)]

mod caller;
mod client;
mod fit;
mod limit;
mod request;
mod route;

pub use route::{Deadline, StartError, router};

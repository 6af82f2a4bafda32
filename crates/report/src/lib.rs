//! Turns many pages into causes: the site-wide rules, the baseline, the gate and the report formats.
//!
//! This crate is a part of urlmeta and has no public API: anything may change in any release.
//! Nothing here does I/O, so the web app can use it too.

pub mod baseline;
mod canonical_home;
pub mod collector;
pub mod duplicates;
pub mod formats;
pub mod ignore;
pub mod outcome;
pub mod paths;
mod problems;

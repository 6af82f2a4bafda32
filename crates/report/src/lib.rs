//! Turns many pages into causes: the site-wide rules, the baseline, the gate and the report formats.
//!
//! This crate is a part of urlmeta and has no public API: anything may change in any release.
//! Nothing here does I/O, so the web app can use it too.

mod canonical_home;
pub mod duplicates;

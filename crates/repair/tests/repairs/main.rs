//! Repaired pages and fitted pictures.

mod pages;
mod pictures;

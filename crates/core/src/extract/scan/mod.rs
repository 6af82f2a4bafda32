//! One streaming pass over a page, in linear time and bounded memory.
//!
//! A full DOM costs time quadratic in the nesting depth, and no timeout can stop a running parse. So this pass keeps
//! only what can carry metadata, and the DOM is built from that.

mod digest;
mod element;
mod inventory;
mod outline;
mod roles;
mod tokens;
mod tree;

#[cfg(test)]
mod differential;

use encoding_rs::Encoding;

pub(super) use digest::POSITION_ATTRIBUTE;
pub(super) use inventory::{Entry, Inventory};
pub(super) use outline::{Mark, Outline, SEAM};
pub(super) use roles::Roles;
pub(crate) use tokens::first_tag;

/// What the pass kept.
pub(super) struct Scan {
    /// A small HTML document of the elements that declare metadata.
    pub digest: String,
    /// The text of each JSON-LD block.
    pub json_ld: Vec<String>,
    pub outline: Outline,
    /// The first charset that a `<meta>` declares.
    pub charset: Option<&'static Encoding>,
    /// `<html lang>`, in lower case.
    pub language: String,
    /// The `src` of each script that would run, empty for an inline one.
    pub scripts: Vec<String>,
    /// Only where more than the fields was asked for.
    pub inventory: Option<Inventory>,
}

/// `is_xml` is for XHTML, where `<script/>` is a whole element.
pub(super) fn scan(html: &str, is_xml: bool, depth: super::Depth) -> Scan {
    let mut tree = tree::Tree::new(is_xml, depth);
    tokens::feed(html, &mut tree);
    tree.finish()
}

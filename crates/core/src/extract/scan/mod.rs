//! One streaming pass over a page, in linear time and bounded memory.
//!
//! A full DOM costs time quadratic in the nesting depth, and no timeout can stop a running parse. So this pass keeps
//! only what can carry metadata, and the DOM is built from that.

mod digest;
mod element;
mod inventory;
mod outline;
mod prescan;
mod roles;
mod tag;
mod tokens;
mod tree;

#[cfg(test)]
mod differential;

pub(super) use digest::POSITION_ATTRIBUTE;
pub(super) use inventory::{Entry, Inventory};
pub(super) use outline::{Mark, Outline, SEAM};
pub(super) use prescan::declared_charset;
pub(super) use roles::Roles;
pub(crate) use tag::Attribute;
pub(crate) use tokens::first_tag;
use tokens::{Token, Tokenizer};

/// What the pass kept.
pub(super) struct Scan {
    /// A small HTML document of the elements that declare metadata.
    pub digest: String,
    /// The text of each JSON-LD block.
    pub json_ld: Vec<String>,
    pub outline: Outline,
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
    let (mut tokens, mut inner) = (Tokenizer::new(html.as_bytes()), None);
    while let Some(token) = inner.take().map(|kind| tokens.content(kind)).or_else(|| tokens.next(tree.allows_cdata())) {
        match token {
            Token::Text(text) => tree.text(text, true),
            Token::Literal(text) => tree.text(text, false),
            Token::Start => inner = tree.start_tag(&tokens.tag),
            Token::End => tree.end_tag(&tokens.tag),
        }
    }
    tree.finish()
}

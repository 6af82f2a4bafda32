//! One streaming pass over a page, in linear time and bounded memory.
//!
//! A full DOM costs time quadratic in the nesting depth, and no timeout can stop a running parse. So this pass keeps
//! only what can carry metadata.

mod closely;
mod element;
mod fallbacks;
mod head;
mod outline;
mod parts;
mod prescan;
mod properties;
mod roles;
mod tag;
mod tag_list;
mod tokens;
pub(crate) mod top;
mod tree;

#[cfg(test)]
mod differential;

pub(crate) use closely::{Closely, closely, last_meta_charset};
pub(crate) use element::{breaks_line, is_unread};
pub(crate) use head::Head;
pub use head::Intruder;
pub(crate) use outline::{Mark, Outline, SEAM};
pub(crate) use parts::{Kinds, Part, Parts, Picture};
pub(crate) use prescan::{declared_charset, declared_label};
pub(crate) use properties::{Property, PropertyName};
pub(crate) use roles::Roles;
pub(crate) use tag::Attribute;
pub use tag::READ_ATTRIBUTES;
pub(crate) use tag_list::{LinkAttributes, TagList};
pub use tokens::count_tags;
pub(crate) use tokens::first_tag;
use tokens::{Token, Tokenizer};

use crate::Depth;

/// The `id` of a script, or the `rel` of a link, that gives Discord a layout of the page's own.
pub(crate) const COMPONENT_EMBED: &str = "discord:component-embed";

/// What the pass kept.
pub(crate) struct Scan<'a> {
    pub tags: TagList,
    pub head: Head,
    pub is_title_outside_head: bool,
    /// Whether a script has the id [`COMPONENT_EMBED`].
    pub has_component_embed: bool,
    /// The `href` of the first `<base>` that has one.
    pub base: Option<String>,
    /// The microdata properties that describe the page.
    pub properties: Vec<Property<'a>>,
    /// The text of each JSON-LD block.
    pub json_ld: Vec<String>,
    pub outline: Outline,
    /// `<html lang>`, in lower case.
    pub language: String,
    /// The `src` of each script that would run, empty for an inline one.
    pub scripts: Vec<String>,
    /// The `href` of each link that a crawler may follow, at [`Depth::Links`].
    pub anchors: Vec<String>,
    /// Empty but at [`Depth::Card`].
    pub parts: Parts,
}

/// `is_xml` is for XHTML, where `<script/>` is a whole element.
pub(crate) fn scan(html: &str, is_xml: bool, depth: Depth) -> Scan<'_> {
    let mut tree = tree::Tree::new(html, is_xml, depth);
    let mut tokens = Tokenizer::new(html.as_bytes());
    while let Some(token) = tokens.next(tree.allows_cdata()) {
        match token {
            Token::Start => {
                if let Some(kind) = tree.start_tag(&tokens.tag) {
                    tree.text(tokens.content(kind));
                }
            }
            Token::End => tree.end_tag(&tokens.tag),
            text => tree.text(text),
        }
    }
    tree.finish()
}

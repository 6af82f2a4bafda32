//! One streaming pass over a page, in linear time and bounded memory.
//!
//! A full DOM costs time quadratic in the nesting depth, and no timeout can stop a running parse. So this pass keeps
//! only what can carry metadata.

mod class_words;
mod element;
mod fallbacks;
mod head;
mod markers;
mod outline;
mod parts;
mod prescan;
mod properties;
mod roles;
mod search;
mod tag_list;
mod tag_token;
mod tokens;
pub(crate) mod top;
mod tree;

#[cfg(test)]
mod differential;

pub(crate) use element::{breaks_line, is_unread};
pub use head::StrayMarkup;
pub(crate) use outline::{Mark, Outline};
pub(crate) use parts::{BodyPart, ImgElement, Kinds, Parts};
pub(crate) use prescan::{declared_charset, declared_label};
pub(crate) use properties::Property;
pub(crate) use roles::Roles;
pub(crate) use tag_token::Attribute;
pub use tag_token::READ_ATTRIBUTES;
pub use tokens::count_tags;
pub(crate) use tokens::first_tag;
use tokens::{Token, Tokenizer};
pub(crate) use tree::{COMPONENT_EMBED, Scan};

use crate::input::Depth;
use crate::text;

/// `is_xml` is for XHTML, where `<script/>` is a whole element.
pub(crate) fn scan(html: &str, is_xml: bool, depth: Depth) -> Scan<'_> {
    let mut tree = tree::Tree::new(html, is_xml, depth);
    let mut tokens = Tokenizer::new(html.as_bytes());
    while let Some(token) = tokens.next(tree.allows_cdata()) {
        match token {
            Token::Start => {
                if let Some(kind) = tree.start_tag(&tokens.tag) {
                    tree.text(tokens.raw_text(kind));
                }
            }
            Token::End => tree.end_tag(&tokens.tag),
            text => tree.text(text),
        }
    }
    tree.finish()
}

/// The text that a person would read in a piece of HTML, on one line.
pub fn without_markup(markup: &str) -> String {
    let markup = markup.replace("<![CDATA[", "").replace("]]>", "");
    text::one_line(&scan(&markup, false, Depth::Fields).outline.text)
}

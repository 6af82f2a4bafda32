//! Finds the charset that a page declares, before it is decoded.

use encoding_rs::Encoding;

use super::element;
use super::tag::{Attribute, Tag};
use super::tokens::{Token, Tokenizer};
use crate::extract::charset;

/// The first `<meta>` that names a known one counts, however far down it is.
pub(in crate::extract) fn declared_charset(page: &[u8], is_xml: bool) -> Option<&'static Encoding> {
    let mut tokens = Tokenizer::new(page);
    loop {
        if tokens.next(is_xml)? != Token::Start {
            continue;
        }
        let tag = &tokens.tag;
        if let Some(encoding) = (tag.name == b"meta" && tag.has_any()).then(|| of_meta(tag)).flatten() {
            return Some(encoding);
        }
        if let Some(kind) = element::content(&tag.name).filter(|_| !(is_xml && tag.is_self_closing)) {
            tokens.content(kind);
        }
    }
}

fn of_meta(meta: &Tag<'_>) -> Option<&'static Encoding> {
    let in_content = || meta.has_word(Attribute::HttpEquiv, "content-type").then(|| meta.get(Attribute::Content))?;
    let label = meta.get(Attribute::Charset).and_then(|label| Encoding::for_label(label.as_bytes()));
    label.or_else(|| charset::parameter(&in_content()?, "charset"))
}

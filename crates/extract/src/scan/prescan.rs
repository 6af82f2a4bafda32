//! Finds the charset that a page declares, before it is decoded.

use encoding_rs::Encoding;

use super::element;
use super::tag_token::{Attribute, TagToken};
use super::tokens::{Token, Tokenizer};

/// The first `<meta>` that names a known one counts, however far down it is.
pub(crate) fn declared_charset(page: &[u8], is_xml: bool) -> Option<&'static Encoding> {
    declared_label(page, is_xml).and_then(|label| Encoding::for_label(label.as_bytes()))
}

/// The same, as it is written.
pub(crate) fn declared_label(page: &[u8], is_xml: bool) -> Option<String> {
    let mut tokens = Tokenizer::new(page);
    loop {
        if tokens.next(is_xml)? != Token::Start {
            continue;
        }
        let tag = &tokens.tag;
        if tag.name == b"meta"
            && let Some(label) = label_in_meta(tag)
        {
            return Some(label);
        }
        let is_whole_element = is_xml && tag.is_self_closing;
        if !is_whole_element && let Some(kind) = element::raw_text(&tag.name) {
            tokens.raw_text(kind);
        }
    }
}

pub(super) fn label_in_meta(meta: &TagToken<'_>) -> Option<String> {
    let is_known = |label: &str| Encoding::for_label(label.as_bytes()).is_some();
    if let Some(label) = meta.get(Attribute::Charset).filter(|label| is_known(label)) {
        return Some(label.into_owned());
    }
    if !meta.has_word(Attribute::HttpEquiv, "content-type") {
        return None;
    }
    // The HTML standard searches this value for the word, and does not parse it as a media type.
    let content = meta.get(Attribute::Content)?.to_ascii_lowercase();
    let value = content.split("charset").skip(1).find_map(|rest| rest.trim_start().strip_prefix('='))?;
    let label = value.trim_start_matches([' ', '"', '\'']).split([';', ',', ' ', '"', '\'']).next()?;
    is_known(label).then(|| label.to_owned())
}

//! The one record of a metadata element: what it says, where it is and how it is written.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use urlmeta_model::{Element, KeyAttribute};

/// Keys in one attribute, as in `property="og:title twitter:title"`.
pub(crate) const MAX_KEYS: usize = 8;

/// A `<meta>`, `<link>`, `<title>` or JSON-LD `<script>`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    pub element: Element,
    /// A meta's `property`, `name`, `http-equiv` or `itemprop`, a link's `rel`, a script's `type`, or `title`.
    pub key: String,
    /// The attribute that gave the tag its key.
    pub attribute: KeyAttribute,
    /// A meta's `name`, where it has a different `property` too.
    pub name: Option<String>,
    /// Whether it has its key in both `property` and `name`.
    pub is_named_twice: bool,
    /// A meta's `content`, a link's `href` or the title's text, on one line.
    pub value: String,
    /// The start of the value with its white space and control characters, where that differs. Only a title or a
    /// preview meta has it.
    pub uncleaned: Option<String>,
    /// Where the value stands in the tag's own decoded markup, without its quotation marks.
    pub value_range: Option<Range<usize>>,
    /// Whether its `property` or `content` is not in double quotes.
    pub is_unquoted: bool,
    /// Where a preview meta has no `content`: the tag as those read it who take its `value` attribute instead.
    pub by_value_attribute: Option<Box<Tag>>,
    pub link: LinkAttributes,
    /// Of its first byte in the page as served.
    pub offset: usize,
    /// In bytes.
    pub length: usize,
    /// Whether it is before the end of the head that the page wrote.
    pub in_head: bool,
    pub in_noscript: bool,
}

/// Empty for any element but `<link>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkAttributes {
    /// In lower case.
    pub media_type: String,
    pub sizes: String,
    pub title: String,
}

impl Tag {
    /// A plainly written tag in the head. It has no place in the page yet, as an edit has none.
    pub fn new(element: Element, attribute: KeyAttribute, key: &str, value: String) -> Self {
        Self {
            element,
            key: key.to_owned(),
            attribute,
            name: None,
            is_named_twice: false,
            value,
            uncleaned: None,
            value_range: None,
            is_unquoted: false,
            by_value_attribute: None,
            link: LinkAttributes::default(),
            offset: 0,
            length: 0,
            in_head: true,
            in_noscript: false,
        }
    }

    /// Its bytes in the page.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.length
    }

    pub(crate) fn set_place(&mut self, span: Range<usize>, in_head: bool) {
        self.offset = span.start;
        self.length = span.len();
        self.in_head = in_head;
        if let Some(other) = &mut self.by_value_attribute {
            other.set_place(span, in_head);
        }
    }

    /// False for a preview meta without that attribute, which is not the same to every platform as an empty one.
    pub fn has_content(&self) -> bool {
        self.by_value_attribute.is_none()
    }

    /// What its `name` attribute holds.
    pub fn name_attribute(&self) -> Option<&str> {
        let is_key = self.attribute == KeyAttribute::Name || self.is_named_twice;
        self.name.as_deref().or(is_key.then_some(&self.key))
    }

    /// The keys that it counts as. Only a `<meta>` with a `property` or `name` has any.
    pub(crate) fn meta_keys(&self) -> impl Iterator<Item = &str> {
        let is_named = matches!(self.attribute, KeyAttribute::Property | KeyAttribute::Name);
        let key = if self.element == Element::Meta && is_named { self.key.as_str() } else { "" };
        let name = self.name.as_deref().unwrap_or_default();
        key.split_ascii_whitespace().chain(name.split_ascii_whitespace()).take(MAX_KEYS)
    }

    /// Whether it is a title, or a meta of the kinds that some platform matches letter for letter.
    pub(crate) fn is_for_previews(&self) -> bool {
        self.element == Element::Title || self.meta_keys().any(is_preview_key)
    }

    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let uncleaned = self.uncleaned.as_ref().map_or(0, String::len);
        let other = self.by_value_attribute.as_ref().map_or(0, |other| other.bytes());
        size_of::<Self>() + self.key.len() + self.value.len() + uncleaned + other
    }
}

fn is_preview_key(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key.starts_with("og:") || key.starts_with("twitter:") || key.contains("description") || key == "application-name"
}

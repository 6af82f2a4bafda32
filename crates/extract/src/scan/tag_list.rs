//! Lists a page's metadata elements as they were written, each with its place.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use urlmeta_model::text::cut;
use urlmeta_model::{Element, KeyAttribute, address};

use super::tag::{Attribute, Tag};
use crate::declarations::MAX_KEYS;
use crate::{precedence, text};

/// Past this, only the tags that fields and cards are made from are listed.
const CROWDED: Amount = Amount { tags: 500, bytes: 128 * 1024 };
/// Past this, only the first of each of those is listed, and only if it is of an ordinary length.
const FULL: Amount = Amount { tags: 1000, bytes: 256 * 1024 };
const ORDINARY_VALUE_BYTES: usize = 2048;
/// Each key has its own limit, so that a flood of one tag cannot crowd out another.
const PER_KEY: Amount = Amount { tags: 50, bytes: 16 * 1024 };
const MAX_WITHOUT_CONTENT: usize = 20;
const MAX_VALUE_ATTRIBUTE_CHARS: usize = 2100;
const MAX_KEY_CHARS: usize = 100;
const ADDRESS_KEY_ENDINGS: [&str; 6] = [":image", ":url", ":secure_url", ":src", ":video", ":player"];
const KEY_ATTRIBUTES: [(Attribute, KeyAttribute); 4] = [
    (Attribute::Property, KeyAttribute::Property),
    (Attribute::Name, KeyAttribute::Name),
    (Attribute::HttpEquiv, KeyAttribute::HttpEquiv),
    (Attribute::Itemprop, KeyAttribute::Itemprop),
];

#[derive(Clone, Copy, Default)]
struct Amount {
    tags: usize,
    bytes: usize,
}

impl Amount {
    fn is_under(self, limit: Self) -> bool {
        self.tags < limit.tags && self.bytes < limit.bytes
    }

    fn add(&mut self, bytes: usize) {
        self.tags += 1;
        self.bytes += bytes;
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub tag: urlmeta_model::Tag,
    pub attribute: KeyAttribute,
    pub link: LinkAttributes,
}

/// Empty for any other element.
#[derive(Clone, Default)]
pub(crate) struct LinkAttributes {
    /// In lower case.
    pub media_type: String,
    pub sizes: String,
    pub title: String,
}

#[derive(Default)]
pub(crate) struct TagList {
    pub entries: Vec<Entry>,
    /// One for each JSON-LD block.
    pub scripts: Vec<Entry>,
    /// The metas that are read and have no `content`, with their `value` in its place.
    pub without_content: Vec<urlmeta_model::Tag>,
    pub is_cut: bool,
    used: Amount,
    /// By a hash of the element and key.
    used_by_key: FxHashMap<u64, Amount>,
}

impl TagList {
    pub(super) fn meta(&mut self, tag: &Tag<'_>) {
        let named = KEY_ATTRIBUTES.iter().find_map(|&(written, attribute)| Some((word(tag, written)?, attribute)));
        let (key, attribute, holder) = match named {
            Some((key, attribute)) => (key, attribute, Attribute::Content),
            None if tag.has(Attribute::Charset) => ("charset".into(), KeyAttribute::Other, Attribute::Charset),
            None => return,
        };
        let name = word(tag, Attribute::Name).filter(|name| *name != key);
        let keys = key.split_ascii_whitespace().chain(name.iter().flat_map(|name| name.split_ascii_whitespace()));
        let read_key = match attribute {
            KeyAttribute::Property | KeyAttribute::Name => keys.take(MAX_KEYS).find_map(precedence::read_meta),
            KeyAttribute::HttpEquiv if key.eq_ignore_ascii_case("refresh") => Some("refresh"),
            _ => None,
        };
        let is_address = read_key.is_some_and(|key| ADDRESS_KEY_ENDINGS.iter().any(|ending| key.ends_with(ending)));
        let clean = if is_address { text::address } else { text::one_line };
        let value = || clean(&tag.get(holder).unwrap_or_default());
        let has_room = self.without_content.len() < MAX_WITHOUT_CONTENT;
        let Some(entry) = self.add(Element::Meta, &key, read_key, tag.span.clone(), value) else { return };
        entry.attribute = attribute;
        entry.tag.name = name.map(String::from);
        if read_key.is_some() && !tag.has(Attribute::Content) && has_room {
            let value = clean(cut(&tag.get(Attribute::Value).unwrap_or_default(), MAX_VALUE_ATTRIBUTE_CHARS));
            let stand_in = urlmeta_model::Tag { value, ..entry.tag.clone() };
            self.without_content.push(stand_in);
        }
    }

    pub(super) fn link(&mut self, tag: &Tag<'_>) {
        if !tag.has(Attribute::Href) {
            return;
        }
        let rel = word(tag, Attribute::Rel).unwrap_or_default();
        let media_type = word(tag, Attribute::Type).unwrap_or_default().to_ascii_lowercase();
        // Platforms find an oEmbed link by its type alone.
        let read_key = if media_type.ends_with("+oembed") { Some("oembed") } else { precedence::read_link(&rel) };
        if rel.is_empty() && read_key.is_none() {
            return;
        }
        let value = || text::address(&tag.get(Attribute::Href).unwrap_or_default());
        if let Some(entry) = self.add(Element::Link, &rel, read_key, tag.span.clone(), value) {
            let short = |attribute| word(tag, attribute).unwrap_or_default().into();
            entry.attribute = KeyAttribute::Rel;
            entry.link = LinkAttributes { media_type, sizes: short(Attribute::Sizes), title: short(Attribute::Title) };
        }
    }

    pub(super) fn title(&mut self, title: &str, span: Range<usize>) {
        self.add(Element::Title, "title", Some("title"), span, || text::one_line(title));
    }

    pub(super) fn json_ld(&mut self, span: Range<usize>) {
        self.scripts.push(entry(Element::Script, "application/ld+json", String::new(), span));
    }

    /// `read_key` is the key under which something reads the tag, if anything does.
    fn add(
        &mut self,
        element: Element,
        key: &str,
        read_key: Option<&str>,
        span: Range<usize>,
        value: impl FnOnce() -> String,
    ) -> Option<&mut Entry> {
        let group = match read_key {
            Some(read_key) => FxBuildHasher.hash_one((element, true, read_key)),
            None if self.used.is_under(CROWDED) => FxBuildHasher.hash_one((element, false, key.to_ascii_lowercase())),
            None => return self.refuse(),
        };
        let used_by_key = self.used_by_key.entry(group).or_default();
        let fits = if self.used.is_under(FULL) {
            used_by_key.is_under(PER_KEY)
        } else {
            used_by_key.tags == 0 && span.len() <= ORDINARY_VALUE_BYTES
        };
        if !fits {
            return self.refuse();
        }
        let mut value = value();
        // One character over the limit shows that an address is too long.
        value.truncate(cut(&value, address::MAX_CHARS + 1).len());
        used_by_key.add(value.len());
        self.used.add(key.len() + value.len());
        self.entries.push(entry(element, key, value, span));
        self.entries.last_mut()
    }

    fn refuse(&mut self) -> Option<&mut Entry> {
        self.is_cut = true;
        None
    }
}

fn entry(element: Element, key: &str, value: String, span: Range<usize>) -> Entry {
    let key = key.to_owned();
    let tag =
        urlmeta_model::Tag { element, key, name: None, value, offset: span.start, length: span.len(), in_head: false };
    Entry { tag, attribute: KeyAttribute::Other, link: LinkAttributes::default() }
}

/// A short attribute, unless it is blank.
fn word<'a>(tag: &Tag<'a>, attribute: Attribute) -> Option<Cow<'a, str>> {
    let word: Cow<'a, str> = match tag.get(attribute)? {
        Cow::Borrowed(text) => cut(text.trim(), MAX_KEY_CHARS).into(),
        Cow::Owned(text) => cut(text.trim(), MAX_KEY_CHARS).to_owned().into(),
    };
    (!word.is_empty()).then_some(word)
}

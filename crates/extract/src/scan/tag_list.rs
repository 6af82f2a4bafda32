//! Lists a page's metadata elements as they were written, each with its place.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use urlmeta_model::text::cut;
use urlmeta_model::{Element, KeyAttribute, address};

use super::head::HeadEnds;
use super::tag_token::{Attribute, TagToken};
use crate::tag::{LinkAttributes, MAX_KEYS, Tag};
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
/// More than any platform shows of a text.
const MAX_UNCLEANED_BYTES: usize = 8 * 1024;
const MAX_ALL_UNCLEANED_BYTES: usize = 128 * 1024;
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

#[derive(Default)]
pub(crate) struct TagList {
    /// Placed in the decoded page.
    pub listed: Vec<Tag>,
    /// One for each JSON-LD block.
    pub scripts: Vec<Tag>,
    pub is_cut: bool,
    used: Amount,
    /// By a hash of the element and key.
    used_by_key: FxHashMap<u64, Amount>,
    without_content: usize,
    uncleaned_bytes: usize,
}

impl TagList {
    /// `markup` is the token's own.
    pub(super) fn meta(&mut self, token: &TagToken<'_>, markup: &str, in_noscript: bool) {
        let named = KEY_ATTRIBUTES.iter().find_map(|&(written, attribute)| Some((word(token, written)?, attribute)));
        let (key, attribute, holder) = match named {
            Some((key, attribute)) => (key, attribute, Attribute::Content),
            None if token.has(Attribute::Charset) => ("charset".into(), KeyAttribute::Other, Attribute::Charset),
            None => return,
        };
        let name = word(token, Attribute::Name);
        let is_named_twice = attribute == KeyAttribute::Property && name.as_ref() == Some(&key);
        let name = name.filter(|name| *name != key);
        let keys = key.split_ascii_whitespace().chain(name.iter().flat_map(|name| name.split_ascii_whitespace()));
        let read_key = match attribute {
            KeyAttribute::Property | KeyAttribute::Name => keys.take(MAX_KEYS).find_map(precedence::read_meta),
            KeyAttribute::HttpEquiv if key.eq_ignore_ascii_case("refresh") => Some("refresh"),
            _ => None,
        };
        let Some(group) = self.group_with_room(Element::Meta, &key, read_key, &token.span) else { return };

        let is_address = read_key.is_some_and(|key| ADDRESS_KEY_ENDINGS.iter().any(|ending| key.ends_with(ending)));
        let clean = if is_address { text::address } else { text::one_line };
        let content = token.get(holder).unwrap_or_default();
        let is_in_double_quotes = |attribute| {
            token.place_of(attribute, markup).is_none_or(|value| markup.as_bytes()[value.start - 1] == b'"')
        };
        let mut tag = Tag::new(Element::Meta, attribute, &key, clean(&content));
        tag.name = name.map(String::from);
        tag.is_named_twice = is_named_twice;
        tag.value_range = token.place_of(Attribute::Content, markup);
        tag.is_unquoted = !is_in_double_quotes(Attribute::Property) || !is_in_double_quotes(Attribute::Content);
        tag.in_noscript = in_noscript;
        if tag.value != content && (read_key.is_some() || tag.is_for_previews()) {
            tag.uncleaned = self.keep_uncleaned(&content);
        }
        if read_key.is_some() && !token.has(Attribute::Content) && self.without_content < MAX_WITHOUT_CONTENT {
            self.without_content += 1;
            let value = clean(cut(&token.get(Attribute::Value).unwrap_or_default(), MAX_VALUE_ATTRIBUTE_CHARS));
            tag.by_value_attribute = Some(Box::new(Tag { value, ..tag.clone() }));
        }
        self.add(group, tag, token.span.clone());
    }

    pub(super) fn link(&mut self, token: &TagToken<'_>, markup: &str, in_noscript: bool) {
        if !token.has(Attribute::Href) {
            return;
        }
        let rel = word(token, Attribute::Rel).unwrap_or_default();
        let media_type = word(token, Attribute::Type).unwrap_or_default().to_ascii_lowercase();
        // Platforms find an oEmbed link by its type alone.
        let read_key = if media_type.ends_with("+oembed") { Some("oembed") } else { precedence::read_link(&rel) };
        if rel.is_empty() && read_key.is_none() {
            return;
        }
        let Some(group) = self.group_with_room(Element::Link, &rel, read_key, &token.span) else { return };

        let address = text::address(&token.get(Attribute::Href).unwrap_or_default());
        let short = |attribute| word(token, attribute).unwrap_or_default().into();
        let mut tag = Tag::new(Element::Link, KeyAttribute::Rel, &rel, address);
        tag.link = LinkAttributes { media_type, sizes: short(Attribute::Sizes), title: short(Attribute::Title) };
        tag.value_range = token.place_of(Attribute::Href, markup);
        tag.in_noscript = in_noscript;
        self.add(group, tag, token.span.clone());
    }

    pub(super) fn title(&mut self, title: &str, span: Range<usize>, in_noscript: bool) {
        let Some(group) = self.group_with_room(Element::Title, "title", Some("title"), &span) else { return };
        let mut tag = Tag::new(Element::Title, KeyAttribute::Other, "title", text::one_line(title));
        if tag.value != title {
            tag.uncleaned = self.keep_uncleaned(title);
        }
        tag.in_noscript = in_noscript;
        self.add(group, tag, span);
    }

    pub(super) fn json_ld(&mut self, span: Range<usize>) {
        let mut tag = Tag::new(Element::Script, KeyAttribute::Other, "application/ld+json", String::new());
        tag.set_place(span, false);
        self.scripts.push(tag);
    }

    /// Only the end of the page shows where its head ended.
    pub(super) fn finish(&mut self, head: &HeadEnds) {
        for tag in self.listed.iter_mut().chain(&mut self.scripts) {
            tag.set_place(tag.span(), head.contains(tag.offset));
        }
    }

    /// The tags that this one shares a limit with, unless there is no room for it. `read_key` is the key under which
    /// something reads the tag, if anything does.
    fn group_with_room(
        &mut self,
        element: Element,
        key: &str,
        read_key: Option<&str>,
        span: &Range<usize>,
    ) -> Option<u64> {
        let group = match read_key {
            Some(read_key) => FxBuildHasher.hash_one((element, true, read_key)),
            None if self.used.is_under(CROWDED) => FxBuildHasher.hash_one((element, false, key.to_ascii_lowercase())),
            None => {
                self.is_cut = true;
                return None;
            }
        };
        let used_by_key = self.used_by_key.get(&group).copied().unwrap_or_default();
        let fits = if self.used.is_under(FULL) {
            used_by_key.is_under(PER_KEY)
        } else {
            used_by_key.tags == 0 && span.len() <= ORDINARY_VALUE_BYTES
        };
        self.is_cut |= !fits;
        fits.then_some(group)
    }

    fn keep_uncleaned(&mut self, value: &str) -> Option<String> {
        let start = &value[..value.floor_char_boundary(MAX_UNCLEANED_BYTES)];
        self.uncleaned_bytes += start.len();
        (self.uncleaned_bytes <= MAX_ALL_UNCLEANED_BYTES).then(|| start.to_owned())
    }

    fn add(&mut self, group: u64, mut tag: Tag, span: Range<usize>) {
        // One character over the limit shows that an address is too long.
        tag.value.truncate(cut(&tag.value, address::MAX_CHARS + 1).len());
        tag.set_place(span, false);
        self.used_by_key.entry(group).or_default().add(tag.value.len());
        self.used.add(tag.key.len() + tag.value.len());
        self.listed.push(tag);
    }
}

/// A short attribute, unless it is blank.
fn word<'a>(tag: &TagToken<'a>, attribute: Attribute) -> Option<Cow<'a, str>> {
    let word: Cow<'a, str> = match tag.get(attribute)? {
        Cow::Borrowed(text) => cut(text.trim(), MAX_KEY_CHARS).into(),
        Cow::Owned(text) => cut(text.trim(), MAX_KEY_CHARS).to_owned().into(),
    };
    (!word.is_empty()).then_some(word)
}

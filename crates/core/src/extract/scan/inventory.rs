//! Lists a page's metadata elements as they were written, each with its place.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use urlmeta_model::text::cut;
use urlmeta_model::{Element, address};

use super::tag::{Attribute, Tag};
use crate::extract::{Depth, text};

/// Beyond these, only the tags that previews are built from are listed.
const MAX_TAGS: usize = 500;
const MAX_BYTES: usize = 128 * 1024;
/// Each key has its own allowance, so that a flood of one tag cannot crowd out another.
const MAX_TAGS_PER_KEY: usize = 50;
const MAX_BYTES_PER_KEY: usize = 16 * 1024;
const MAX_KEY_CHARS: usize = 100;
const MAX_ANCHORS: usize = 5000;
const MAX_ANCHOR_BYTES: usize = 2048;

#[derive(Default)]
pub(in crate::extract) struct Entry {
    pub tag: urlmeta_model::Tag,
    /// A link's `type` in lower case, `sizes` and `title`.
    pub kind: String,
    pub sizes: String,
    pub title: String,
}

#[derive(Default)]
pub(in crate::extract) struct Inventory {
    pub entries: Vec<Entry>,
    /// One for each JSON-LD block.
    pub scripts: Vec<urlmeta_model::Tag>,
    /// The `href` of each link that a crawler may follow.
    pub anchors: Vec<String>,
    pub is_cut: bool,
}

#[derive(Default)]
pub(super) struct InventoryBuilder {
    inventory: Inventory,
    wants_anchors: bool,
    bytes: usize,
    /// Tags and bytes so far.
    spent: HashMap<String, (usize, usize)>,
    /// From the start of the last element opened to the end of the last tag.
    span: Range<usize>,
    written_head_end: Option<usize>,
    /// Where the first thing is that cannot be in a head.
    implied_head_end: Option<usize>,
}

impl InventoryBuilder {
    pub fn for_depth(depth: Depth) -> Option<Self> {
        (depth != Depth::Fields).then(|| Self { wants_anchors: depth == Depth::Links, ..Self::default() })
    }

    /// A stray element ends the head for a browser, but crawlers read up to the tags that the page wrote.
    pub fn finish(mut self) -> Inventory {
        let head_end = self.written_head_end.or(self.implied_head_end).unwrap_or(usize::MAX);
        let tags = self.inventory.entries.iter_mut().map(|entry| &mut entry.tag).chain(&mut self.inventory.scripts);
        tags.for_each(|tag| tag.in_head = tag.offset < head_end);
        self.inventory
    }

    pub fn pass(&mut self, tag: &Tag<'_>, is_end_tag: bool) {
        self.span.end = tag.span.end;
        let end = match (tag.name.as_slice(), is_end_tag) {
            (b"head", true) | (b"body", false) => &mut self.written_head_end,
            (b"html" | b"head" | b"meta" | b"link" | b"title" | b"base" | b"script" | b"style", _) => return,
            (b"noscript" | b"template", _) | (_, true) => return,
            _ => &mut self.implied_head_end,
        };
        end.get_or_insert(tag.span.start);
    }

    pub fn text(&mut self, text: &[u8]) {
        if self.implied_head_end.is_none() && !text.trim_ascii().is_empty() {
            self.implied_head_end = Some(self.span.end);
        }
    }

    pub fn open(&mut self, tag: &Tag<'_>) {
        self.span = tag.span.clone();
        match tag.name.as_slice() {
            b"meta" if tag.has_any() => {
                let keys = [Attribute::Property, Attribute::Name, Attribute::HttpEquiv, Attribute::Itemprop];
                let named =
                    keys.into_iter().find_map(|attribute| word(tag, attribute)).map(|key| (key, Attribute::Content));
                let Some((key, value)) =
                    named.or(tag.has(Attribute::Charset).then_some(("charset".into(), Attribute::Charset)))
                else {
                    return;
                };
                if let Some(entry) = self.add(Element::Meta, &key, &key, || tag.get(value).unwrap_or_default()) {
                    entry.tag.name = word(tag, Attribute::Name).filter(|name| *name != key).map(String::from);
                }
            }
            b"link" if tag.has(Attribute::Href) => {
                let (Some(rel), kind) =
                    (word(tag, Attribute::Rel), word(tag, Attribute::Type).unwrap_or_default().to_ascii_lowercase())
                else {
                    return;
                };
                let group = if kind.ends_with("+oembed") { "oembed" } else { &rel };
                if let Some(entry) =
                    self.add(Element::Link, &rel, group, || tag.get(Attribute::Href).unwrap_or_default())
                {
                    entry.kind = kind;
                    [entry.sizes, entry.title] =
                        [Attribute::Sizes, Attribute::Title].map(|name| word(tag, name).unwrap_or_default().into());
                }
            }
            b"a" if self.wants_anchors && self.inventory.anchors.len() < MAX_ANCHORS => {
                let href = tag.get(Attribute::Href).filter(|href| href.len() <= MAX_ANCHOR_BYTES);
                self.inventory
                    .anchors
                    .extend(href.filter(|_| !tag.has_word(Attribute::Rel, "nofollow")).map(String::from));
            }
            _ => {}
        }
    }

    pub fn title(&mut self, text: &str) {
        self.add(Element::Title, "title", "title", || text.into());
    }

    pub fn json_ld(&mut self) {
        self.inventory.scripts.push(self.tag(Element::Script, "application/ld+json".into()));
    }

    fn tag(&self, element: Element, key: String) -> urlmeta_model::Tag {
        urlmeta_model::Tag { element, key, offset: self.span.start, length: self.span.len(), ..Default::default() }
    }

    /// `group` names the allowance that the tag counts against.
    fn add<'v>(
        &mut self,
        element: Element,
        key: &str,
        group: &str,
        value: impl FnOnce() -> Cow<'v, str>,
    ) -> Option<&mut Entry> {
        let group = group.to_ascii_lowercase();
        let has_room = self.inventory.entries.len() < MAX_TAGS && self.bytes < MAX_BYTES || is_for_previews(&group);
        let spent = has_room.then(|| self.spent.entry(group).or_default());
        let Some((tags, bytes)) = spent.filter(|(tags, bytes)| *tags < MAX_TAGS_PER_KEY && *bytes < MAX_BYTES_PER_KEY)
        else {
            self.inventory.is_cut = true;
            return None;
        };
        // One character over the limit shows that an address is too long.
        let value = cut(&text::one_line(&value()), address::MAX_CHARS + 1).to_owned();
        (*tags, *bytes) = (*tags + 1, *bytes + value.len());
        self.bytes += value.len();
        let tag = urlmeta_model::Tag { value, ..self.tag(element, key.into()) };
        self.inventory.entries.push(Entry { tag, ..Entry::default() });
        self.inventory.entries.last_mut()
    }
}

/// A short attribute, unless it is blank.
fn word<'a>(tag: &Tag<'a>, attribute: Attribute) -> Option<Cow<'a, str>> {
    let word: Cow<'a, str> = match tag.get(attribute)? {
        Cow::Borrowed(text) => cut(text.trim(), MAX_KEY_CHARS).into(),
        Cow::Owned(text) => cut(text.trim(), MAX_KEY_CHARS).to_owned().into(),
    };
    Some(word).filter(|word| !word.is_empty())
}

fn is_for_previews(key: &str) -> bool {
    match key
        .strip_prefix("og:")
        .or(key.strip_prefix("twitter:"))
        .map(|rest| rest.strip_prefix("image:").unwrap_or(rest))
    {
        Some(rest) => {
            matches!(
                rest,
                "title" | "description" | "image" | "url" | "secure_url" | "src" | "alt" | "width" | "height"
            ) || matches!(rest, "card" | "site_name" | "type")
        }
        None => matches!(key, "title" | "description" | "theme-color" | "canonical" | "oembed"),
    }
}

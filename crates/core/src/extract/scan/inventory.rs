//! Lists a page's metadata elements as they were written, each with its place.

use std::collections::HashMap;
use std::ops::Range;

use urlmeta_model::text::cut;
use urlmeta_model::{Element, address};

use super::tokens::{Attribute, Tag};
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

    pub fn pass(&mut self, tag: &Tag, is_end_tag: bool) {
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

    pub fn open(&mut self, tag: &Tag) {
        self.span = tag.span.clone();
        let word =
            |attribute| Some(cut(tag.get(attribute)?.trim(), MAX_KEY_CHARS).to_owned()).filter(|word| !word.is_empty());
        match tag.name.as_slice() {
            b"meta" => {
                let keys = [Attribute::Property, Attribute::Name, Attribute::HttpEquiv, Attribute::Itemprop];
                if let Some(key) = keys.into_iter().find_map(word) {
                    let name = word(Attribute::Name).filter(|name| *name != key);
                    self.add(Element::Meta, key, name, &tag.get(Attribute::Content).unwrap_or_default(), None);
                } else if let Some(charset) = tag.get(Attribute::Charset) {
                    self.add(Element::Meta, "charset".into(), None, &charset, None);
                }
            }
            b"link" => {
                if let Some((rel, href)) = word(Attribute::Rel).zip(tag.get(Attribute::Href)) {
                    let about = [Attribute::Type, Attribute::Sizes, Attribute::Title]
                        .map(|name| word(name).unwrap_or_default());
                    self.add(Element::Link, rel, None, &href, Some(about));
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
        self.add(Element::Title, "title".into(), None, text, None);
    }

    pub fn json_ld(&mut self) {
        self.inventory.scripts.push(self.tag(Element::Script, "application/ld+json".into()));
    }

    fn tag(&self, element: Element, key: String) -> urlmeta_model::Tag {
        urlmeta_model::Tag { element, key, offset: self.span.start, length: self.span.len(), ..Default::default() }
    }

    fn add(&mut self, element: Element, key: String, name: Option<String>, value: &str, about: Option<[String; 3]>) {
        let [kind, sizes, title] = about.unwrap_or_default();
        let kind = kind.to_ascii_lowercase();
        let group = if kind.ends_with("+oembed") { "oembed".to_owned() } else { key.to_ascii_lowercase() };
        let has_room = self.inventory.entries.len() < MAX_TAGS && self.bytes < MAX_BYTES || is_for_previews(&group);
        let spent = has_room.then(|| self.spent.entry(group).or_default());
        let Some((tags, bytes)) = spent.filter(|(tags, bytes)| *tags < MAX_TAGS_PER_KEY && *bytes < MAX_BYTES_PER_KEY)
        else {
            self.inventory.is_cut = true;
            return;
        };
        // One character over the limit shows that an address is too long.
        let value = cut(&text::one_line(value), address::MAX_CHARS + 1).to_owned();
        (*tags, *bytes) = (*tags + 1, *bytes + value.len());
        self.bytes += value.len();
        let tag = urlmeta_model::Tag { name, value, ..self.tag(element, key) };
        self.inventory.entries.push(Entry { tag, kind, sizes, title });
    }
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

//! Writes the elements that declare metadata as a small, flat HTML document.

use rustc_hash::FxHashMap;

use super::tag::{Attribute, Tag, as_text};
use crate::extract::keys::{self, Key};

/// Holds an element's place in the outline, so that the microdata of a comment can be told from the article's.
pub(in crate::extract) const POSITION_ATTRIBUTE: &str = "data-position";

/// Each key has its own allowance, so that a flood of one tag cannot crowd out another.
const MAX_ELEMENTS_PER_KEY: usize = 128;
const MAX_BYTES_PER_KEY: usize = 96 * 1024;
/// Once the digest is this large, a key gets only its first element, and only if that is of an ordinary size.
const CROWDED_BYTES: usize = 256 * 1024;
const ORDINARY_ELEMENT_BYTES: usize = 2048;
const MAX_PROPERTY_TEXT_BYTES: usize = 4096;
const MAX_SCOPE_DEPTH: usize = 16;

const KEPT_ATTRIBUTES: [Attribute; 11] = [
    Attribute::Name,
    Attribute::Property,
    Attribute::HttpEquiv,
    Attribute::Content,
    Attribute::Rel,
    Attribute::Href,
    Attribute::Src,
    Attribute::Datetime,
    Attribute::Itemprop,
    Attribute::Itemscope,
    Attribute::Itemtype,
];

/// Proof that an element was opened here and must be closed here.
pub(super) struct Kept;

/// A microdata element that is still open.
struct Container {
    /// Its start tag, held back until a property inside it is kept.
    unwritten: Option<Vec<u8>>,
    wants_text: bool,
}

#[derive(Default)]
pub(super) struct Digest {
    html: Vec<u8>,
    /// Elements and bytes so far.
    spent: FxHashMap<Key, (usize, usize)>,
    containers: Vec<Container>,
    text_room: usize,
    has_title: bool,
}

impl Digest {
    pub fn finish(self) -> String {
        format!("<body>{}", as_text(&self.html))
    }

    pub fn open(&mut self, tag: &Tag<'_>, is_void: bool, position: usize) -> Option<Kept> {
        let name = match tag.name.as_slice() {
            _ if !tag.has_any() => return None,
            b"meta" => "meta",
            b"link" => "link",
            b"base" => "base",
            _ if !tag.has(Attribute::Itemprop) && !tag.has(Attribute::Itemscope) => return None,
            _ if is_void => "img",
            // Unlike most elements, a span is never moved or closed by the parser.
            _ => "span",
        };
        if !is_void && self.containers.len() == MAX_SCOPE_DEPTH {
            return None;
        }
        let in_author = || self.containers.iter().any(|container| container.wants_text);
        let mut keys = keys::of_element(name, |attribute| tag.get(attribute));
        keys.retain(|&key| key != keys::ITEM_NAME || in_author());
        let mut is_wanted = false;
        for key in keys {
            is_wanted |= self.spend(key, KEPT_ATTRIBUTES.iter().map(|&kept| tag.size(kept)).sum());
        }
        if is_wanted {
            self.containers
                .iter_mut()
                .filter_map(|open| open.unwritten.take())
                .for_each(|start| self.html.extend(start));
            self.html.extend(start_tag(name, tag, position));
        }
        if is_void || !is_wanted && !tag.has(Attribute::Itemscope) {
            return None;
        }
        if is_wanted {
            self.text_room = MAX_PROPERTY_TEXT_BYTES;
        }
        let unwritten = (!is_wanted).then(|| start_tag(name, tag, position));
        self.containers.push(Container { unwritten, wants_text: is_wanted });
        Some(Kept)
    }

    pub fn close(&mut self, _: Kept) {
        if self.containers.pop().is_some_and(|container| container.unwritten.is_none()) {
            self.html.extend(b"</span>");
        }
        if !self.containers.iter().any(|container| container.wants_text) {
            self.text_room = 0;
        }
    }

    pub fn wants_text(&self) -> bool {
        self.text_room > 0
    }

    pub fn text(&mut self, text: &[u8]) {
        let kept = &text[..text.len().min(self.text_room)];
        self.text_room -= kept.len();
        escape(&mut self.html, kept);
    }

    pub fn title(&mut self, text: &str) {
        if !self.has_title && !crate::extract::text::one_line(text).is_empty() {
            self.has_title = true;
            self.html.extend(b"<title>");
            escape(&mut self.html, text.as_bytes());
            self.html.extend(b"</title>");
        }
    }

    fn spend(&mut self, key: Key, size: usize) -> bool {
        let (elements, bytes) = self.spent.entry(key).or_default();
        let fits = if self.html.len() < CROWDED_BYTES {
            *elements < MAX_ELEMENTS_PER_KEY && *bytes < MAX_BYTES_PER_KEY
        } else {
            *elements == 0 && size <= ORDINARY_ELEMENT_BYTES
        };
        *elements += 1;
        *bytes += size;
        fits
    }
}

fn start_tag(name: &str, tag: &Tag<'_>, position: usize) -> Vec<u8> {
    let mut html = Vec::with_capacity(tag.span.len().min(ORDINARY_ELEMENT_BYTES) + 32);
    html.push(b'<');
    html.extend_from_slice(name.as_bytes());
    for attribute in KEPT_ATTRIBUTES {
        if let Some(value) = tag.get(attribute) {
            [" ", attribute.name(), "=\""].iter().for_each(|part| html.extend_from_slice(part.as_bytes()));
            escape(&mut html, value.as_bytes());
            html.push(b'"');
        }
    }
    if tag.has(Attribute::Itemprop) {
        html.extend(format!(" {POSITION_ATTRIBUTE}={position}").bytes());
    }
    html.push(b'>');
    html
}

fn escape(html: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        match byte {
            b'&' => html.extend(b"&amp;"),
            b'<' => html.extend(b"&lt;"),
            b'"' => html.extend(b"&quot;"),
            _ => html.push(byte),
        }
    }
}

//! Finds the title, text and picture that Synapse takes from a page without tags.
//!
//! Its parser builds no standard tree: an element ends only at its own end tag, or at that of one around it.

use urlmeta_model::text::cut;
use urlmeta_model::{Fallback, address};

use super::closely::spaced_text;
use super::element::{self, Traits};
use super::tag::{Attribute, Tag, as_text};
use crate::text;

const OPENING_CHARS: usize = 200;
/// Past either, no more text is looked for.
const MAX_OPENING_TAGS: usize = 20_000;
const MAX_DEPTH: usize = 512;
const NO_OPENING_IN: [&[u8]; 13] = [
    b"head",
    b"header",
    b"nav",
    b"aside",
    b"footer",
    b"script",
    b"noscript",
    b"style",
    b"svg",
    b"iframe",
    b"video",
    b"canvas",
    b"picture",
];
const MENU_ROLES: [&str; 4] = ["directory", "menu", "menubar", "toolbar"];
/// An image must be larger on both sides to count by its size.
const TINY_PIXELS: f64 = 10.0;

#[derive(Default)]
pub(super) struct HeadingFinder {
    pub found: Option<Fallback>,
    open: Option<OpenHeading>,
}

/// A heading that so far is start tags, at most one text, and end tags.
struct OpenHeading {
    element: String,
    depth: usize,
    text: Option<String>,
}

impl HeadingFinder {
    pub fn start_tag(&mut self, tag: &Tag<'_>) {
        if self.found.is_some() {
            return;
        }
        if is_empty_element(tag) {
            self.open = None;
        } else if let Some(open) = self.open.as_mut().filter(|open| open.text.is_none()) {
            open.depth += 1;
        } else if matches!(tag.name.as_slice(), b"title" | b"h1" | b"h2" | b"h3") {
            self.open = Some(OpenHeading { element: as_text(&tag.name).into_owned(), depth: 1, text: None });
        } else {
            self.open = None;
        }
    }

    pub fn text(&mut self, written: &[u8]) {
        match &mut self.open {
            Some(open) if open.text.is_none() => open.text = Some(spaced_text(written)),
            _ => self.open = None,
        }
    }

    pub fn end_tag(&mut self) {
        let Some(mut open) = self.open.take() else { return };
        open.depth -= 1;
        match open.text {
            Some(text) if open.depth == 0 => self.found = Some(fallback(&open.element, text)),
            Some(_) => self.open = Some(open),
            None => {}
        }
    }
}

#[derive(Default)]
pub(super) struct OpeningFinder {
    pub found: String,
    /// With two for the break after each piece of text, even a blank one.
    chars: usize,
    tags: usize,
    /// Each element's name, and whether its text is left out.
    open: Vec<(Vec<u8>, bool)>,
}

impl OpeningFinder {
    pub fn start_tag(&mut self, tag: &Tag<'_>) {
        if self.is_done() || is_empty_element(tag) {
            return;
        }
        self.tags += 1;
        let is_menu = tag.get(Attribute::Role).is_some_and(|role| MENU_ROLES.contains(&role.as_ref()));
        let is_unshown = tag.name == b"template" || NO_OPENING_IN.contains(&tag.name.as_slice());
        self.open.push((tag.name.clone(), self.is_left_out() || is_menu || is_unshown));
    }

    pub fn end_tag(&mut self, tag: &Tag<'_>) {
        if self.is_done() {
            return;
        }
        self.tags += 1;
        if let Some(depth) = self.open.iter().rposition(|(name, _)| *name == tag.name) {
            self.open.truncate(depth);
        }
    }

    pub fn text(&mut self, written: &[u8]) {
        if self.is_done() || self.is_left_out() {
            return;
        }
        let line = text::one_line(&spaced_text(written));
        self.chars += line.chars().count() + 2;
        if !line.is_empty() && !self.found.is_empty() {
            self.found.push_str("\n\n");
        }
        self.found.push_str(&line);
    }

    fn is_left_out(&self) -> bool {
        self.open.last().is_some_and(|(_, is_left_out)| *is_left_out)
    }

    fn is_done(&self) -> bool {
        self.chars >= OPENING_CHARS || self.tags >= MAX_OPENING_TAGS || self.open.len() >= MAX_DEPTH
    }
}

#[derive(Default)]
pub(super) struct PictureFinder {
    microdata: Option<String>,
    largest: Option<String>,
    largest_area: f64,
    first: Option<String>,
    icon: Option<String>,
}

impl PictureFinder {
    pub fn start_tag(&mut self, tag: &Tag<'_>) {
        match tag.name.as_slice() {
            _ if self.microdata.is_some() => {}
            b"meta" if tag.get(Attribute::Itemprop).is_some_and(|name| name.to_ascii_lowercase().contains("image")) => {
                self.microdata = address_in(tag, Attribute::Content);
            }
            b"img" => self.image(tag),
            b"link" if self.icon.is_none() && tag.has_word(Attribute::Rel, "icon") => {
                self.icon = address_in(tag, Attribute::Href);
            }
            _ => {}
        }
    }

    pub fn finish(self) -> Option<Fallback> {
        let in_order = [("meta", self.microdata), ("img", self.largest), ("img", self.first), ("link", self.icon)];
        in_order.into_iter().find_map(|(element, address)| Some(fallback(element, address?)))
    }

    fn image(&mut self, tag: &Tag<'_>) {
        if self.first.is_none() {
            self.first = address_in(tag, Attribute::Src);
        }
        let side = |attribute| tag.get(attribute)?.trim().parse::<f64>().ok().filter(|pixels| *pixels > TINY_PIXELS);
        if let (Some(width), Some(height)) = (side(Attribute::Width), side(Attribute::Height))
            && width * height > self.largest_area
            && let Some(address) = address_in(tag, Attribute::Src)
        {
            self.largest_area = width * height;
            self.largest = Some(address);
        }
    }
}

fn address_in(tag: &Tag<'_>, attribute: Attribute) -> Option<String> {
    let written = tag.get(attribute).filter(|written| !written.is_empty())?;
    // One character over the limit shows that an address is too long.
    Some(text::address(cut(&written, address::MAX_CHARS + 1)))
}

fn is_empty_element(tag: &Tag<'_>) -> bool {
    tag.is_self_closing || element::traits(&tag.name).contains(Traits::VOID)
}

fn fallback(element: &str, value: String) -> Fallback {
    let mut fallback = Fallback::default();
    fallback.element = element.to_owned();
    fallback.value = value;
    fallback
}

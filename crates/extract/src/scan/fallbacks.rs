//! Finds the titles, text and picture that Synapse and Misskey take from a page without tags.
//!
//! Synapse's parser builds no standard tree: an element ends only at its own end tag, or at that of one around it.

use htmlize::Context;
use urlmeta_model::text::cut;
use urlmeta_model::{Fallback, Reading, address};

use super::element::{self, TreeRules};
use super::tag_token::{Attribute, TagToken, as_text, decoded};
use crate::text;

/// More than any platform shows of a text.
const MAX_TEXT_BYTES: usize = 8 * 1024;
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
pub(super) struct FallbackFinder {
    all_titles: String,
    is_in_title: bool,
    heading: HeadingFinder,
    opening: OpeningFinder,
    picture: PictureFinder,
}

impl FallbackFinder {
    /// `is_shown_title` says that the tag opens a `<title>`, of HTML or SVG, outside `<noscript>`.
    pub fn start_tag(&mut self, tag: &TagToken<'_>, is_shown_title: bool) {
        self.is_in_title = is_shown_title;
        self.heading.start_tag(tag);
        self.opening.start_tag(tag);
        self.picture.start_tag(tag);
    }

    pub fn text(&mut self, written: &[u8]) {
        if self.is_in_title && self.all_titles.len() < MAX_TEXT_BYTES {
            self.all_titles.push_str(&spaced_text(written));
        }
        self.heading.text(written);
        self.opening.text(written);
    }

    pub fn end_tag(&mut self, tag: &TagToken<'_>) {
        self.is_in_title = false;
        self.heading.end_tag();
        self.opening.end_tag(tag);
    }

    pub fn finish(self) -> Reading {
        let mut reading = Reading::default();
        reading.all_titles = self.all_titles;
        reading.heading = self.heading.found;
        reading.opening = self.opening.found;
        reading.picture = self.picture.finish();
        reading
    }
}

#[derive(Default)]
struct HeadingFinder {
    found: Option<Fallback>,
    open: Option<OpenHeading>,
}

/// A heading that so far is start tags, at most one text, and end tags.
struct OpenHeading {
    element: String,
    depth: usize,
    text: Option<String>,
}

impl HeadingFinder {
    fn start_tag(&mut self, tag: &TagToken<'_>) {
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

    fn text(&mut self, written: &[u8]) {
        match &mut self.open {
            Some(open) if open.text.is_none() => open.text = Some(spaced_text(written)),
            _ => self.open = None,
        }
    }

    fn end_tag(&mut self) {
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
struct OpeningFinder {
    found: String,
    /// With two for the break after each piece of text, even a blank one.
    chars: usize,
    tags: usize,
    /// Each element's name, and whether its text is left out.
    open: Vec<(Vec<u8>, bool)>,
}

impl OpeningFinder {
    fn start_tag(&mut self, tag: &TagToken<'_>) {
        if self.is_done() || is_empty_element(tag) {
            return;
        }
        self.tags += 1;
        let is_menu = tag.get(Attribute::Role).is_some_and(|role| MENU_ROLES.contains(&role.as_ref()));
        let is_unshown = tag.name == b"template" || NO_OPENING_IN.contains(&tag.name.as_slice());
        self.open.push((tag.name.clone(), self.is_left_out() || is_menu || is_unshown));
    }

    fn end_tag(&mut self, tag: &TagToken<'_>) {
        if self.is_done() {
            return;
        }
        self.tags += 1;
        if let Some(depth) = self.open.iter().rposition(|(name, _)| *name == tag.name) {
            self.open.truncate(depth);
        }
    }

    fn text(&mut self, written: &[u8]) {
        if self.is_done() || self.is_left_out() {
            return;
        }
        let line = text::one_line(&spaced_text(written.trim_ascii()));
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
struct PictureFinder {
    microdata: Option<String>,
    largest: Option<String>,
    largest_area: f64,
    first: Option<String>,
    icon: Option<String>,
}

impl PictureFinder {
    fn start_tag(&mut self, tag: &TagToken<'_>) {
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

    fn finish(self) -> Option<Fallback> {
        let in_order = [("meta", self.microdata), ("img", self.largest), ("img", self.first), ("link", self.icon)];
        in_order.into_iter().find_map(|(element, address)| Some(fallback(element, address?)))
    }

    fn image(&mut self, tag: &TagToken<'_>) {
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

/// The start of a text, decoded, and with its white space as it is.
fn spaced_text(written: &[u8]) -> String {
    let start = &written[..written.len().min(MAX_TEXT_BYTES)];
    text::with_spaces(&as_text(&decoded(start, Some(Context::General))))
}

fn address_in(tag: &TagToken<'_>, attribute: Attribute) -> Option<String> {
    let written = tag.get(attribute).filter(|written| !written.is_empty())?;
    // One character over the limit shows that an address is too long.
    Some(text::address(cut(&written, address::MAX_CHARS + 1)))
}

fn is_empty_element(tag: &TagToken<'_>) -> bool {
    tag.is_self_closing || element::traits(&tag.name).contains(TreeRules::VOID)
}

fn fallback(element: &str, value: String) -> Fallback {
    let mut fallback = Fallback::default();
    fallback.element = element.to_owned();
    fallback.value = value;
    fallback
}

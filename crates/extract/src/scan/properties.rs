//! Finds the microdata properties that describe the page, and the markup inside each.

use std::ops::Range;

use super::tag_token::{Attribute, TagToken};
use crate::dates;
use crate::schema::{self, PropertyName};

/// Of each name, so that a flood of one cannot crowd out another.
const MAX_PROPERTIES: usize = 128;
const MAX_VALUE_BYTES: usize = 96 * 1024;
/// Names and types are short; this bounds the work on one that is not.
const MAX_NAMES_BYTES: usize = 200;
/// What these hold is by other people or about other pages.
const OTHER_PARTS: [&[u8]; 3] = [b"review", b"comment", b"itemListElement"];

const NAMES: [(&str, PropertyName); 4] = [
    ("image", PropertyName::Image),
    ("thumbnailUrl", PropertyName::ThumbnailUrl),
    ("author", PropertyName::Author),
    ("datePublished", PropertyName::DatePublished),
];

pub(crate) struct Property<'a> {
    pub name: PropertyName,
    /// Its place in the outline, so that the author of a teaser can be told from the article's.
    pub position: usize,
    /// Where the item that it belongs to starts in the outline, if it belongs to one.
    pub item_position: Option<usize>,
    /// The value in the element's own attributes.
    pub own_value: Option<String>,
    /// Whether it is an item with properties of its own.
    pub is_item: bool,
    /// The markup inside the element.
    pub content: &'a str,
}

/// What the items around an element are about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ItemSubject {
    #[default]
    Page,
    /// Such as a publisher or a breadcrumb. An article inside it describes the page again.
    OtherThing,
    /// Such as a comment. Nothing inside it describes the page.
    OtherPart,
}

impl ItemSubject {
    /// The subject of what is inside `tag`.
    pub fn inside(self, tag: &TagToken<'_>) -> Self {
        if self == Self::OtherPart || !tag.has(Attribute::Itemscope) {
            return self;
        }
        let name = tag.start_of(Attribute::Itemprop, MAX_NAMES_BYTES).unwrap_or_default();
        if OTHER_PARTS.contains(&name.trim_ascii()) {
            return Self::OtherPart;
        }
        match tag.get(Attribute::Itemtype) {
            Some(kind) if schema::rank(schema::short_name(&kind)).is_none() => Self::OtherThing,
            _ => Self::Page,
        }
    }
}

#[derive(Default)]
pub(super) struct PropertyList<'a> {
    pub properties: Vec<Property<'a>>,
    /// The count and the bytes so far, by name.
    used: [(usize, usize); NAMES.len()],
}

impl<'a> PropertyList<'a> {
    /// `rest` is the page after the tag. Returns the properties to close when the element ends.
    pub fn open(
        &mut self,
        tag: &TagToken<'_>,
        position: usize,
        item_position: Option<usize>,
        rest: &'a str,
    ) -> Range<usize> {
        let first = self.properties.len();
        let written = tag.start_of(Attribute::Itemprop, MAX_NAMES_BYTES).unwrap_or_default();
        for ((word, name), (count, bytes)) in NAMES.into_iter().zip(&mut self.used) {
            let is_named = written.split(u8::is_ascii_whitespace).any(|own| own.eq_ignore_ascii_case(word.as_bytes()));
            if !is_named || *count == MAX_PROPERTIES || *bytes >= MAX_VALUE_BYTES {
                continue;
            }
            let holders: &[Attribute] = if name.is_address() {
                &[Attribute::Content, Attribute::Src, Attribute::Href]
            } else {
                &[Attribute::Content, Attribute::Datetime]
            };
            // The microformats' way, as in `<abbr title="2024-03-14">Thursday</abbr>`.
            let date_in_title = || {
                let title = tag.get(Attribute::Title).filter(|_| name == PropertyName::DatePublished)?;
                dates::normalise(&title).is_some().then_some(title)
            };
            let own_value = holders.iter().find_map(|&holder| tag.get(holder)).or_else(date_in_title).map(String::from);
            *count += 1;
            *bytes += own_value.as_ref().map_or(0, String::len);
            let is_item = tag.has(Attribute::Itemscope);
            self.properties.push(Property { name, position, item_position, own_value, is_item, content: rest });
        }
        first..self.properties.len()
    }

    /// `bytes_left` is how much of the page follows the element's content.
    pub fn close(&mut self, opened: Range<usize>, bytes_left: usize) {
        for property in &mut self.properties[opened] {
            property.content = &property.content[..property.content.len().saturating_sub(bytes_left)];
        }
    }
}

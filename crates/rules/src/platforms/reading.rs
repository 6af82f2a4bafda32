//! Finds the parts of a card in a page's details, the way one platform does.

use std::fmt;

use serde_json::Value;
use url::Url;
use urlmeta_extract::{Declaration, Declarations};
use urlmeta_model::{Details, Element, Source, Tag};

use super::limits::{Cost, Placement};
use super::spec::{Lookup, Order, Platform, Quirk};
use crate::registry::Subject;

const SOCIAL_TEXT: [&str; 4] = ["og:title", "twitter:title", "og:description", "twitter:description"];

/// A part of a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Title,
    Description,
    Image,
}

impl Part {
    pub fn subject(self) -> Subject {
        match self {
            Self::Title => Subject::Title,
            Self::Description => Subject::Description,
            Self::Image => Subject::Image,
        }
    }

    pub fn name(self) -> &'static str {
        self.subject().as_str()
    }

    pub fn order(self, platform: &Platform) -> &Order {
        match self {
            Self::Title => &platform.title,
            Self::Description => &platform.description,
            Self::Image => &platform.image,
        }
    }
}

/// Where a value was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Meta(&'static str),
    TitleElement,
    Oembed,
    JsonLd(&'static str),
    /// The page's own address, which stands in where it declares nothing.
    PageUrl,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meta(key) => formatter.write_str(key),
            Self::TitleElement => formatter.write_str("<title>"),
            Self::Oembed => formatter.write_str("oEmbed"),
            Self::JsonLd(property) => write!(formatter, "JSON-LD {property}"),
            Self::PageUrl => formatter.write_str("URL"),
        }
    }
}

/// A value as the page wrote it.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub written: &'a str,
    pub origin: Origin,
    pub tag: Option<&'a Tag>,
}

impl<'a> Found<'a> {
    fn in_tag(tag: &'a Tag, origin: Origin) -> Self {
        Self { written: &tag.value, origin, tag: Some(tag) }
    }

    fn elsewhere(written: &'a str, origin: Origin) -> Self {
        Self { written, origin, tag: None }
    }

    pub fn is_declared(&self) -> bool {
        self.origin != Origin::PageUrl
    }
}

/// What is the same for every platform that reads a page.
pub(super) struct SharedPage<'a> {
    pub details: &'a Details,
    pub oembed: Option<&'a Value>,
    pub declarations: Declarations<'a>,
}

/// One platform's view of a page.
#[derive(Clone, Copy)]
pub(super) struct Reader<'r, 'a> {
    pub platform: &'r Platform,
    pub details: &'a Details,
    page: &'r SharedPage<'a>,
    /// Tags that end after this many bytes are not seen.
    window: u64,
    reads_head_only: bool,
    has_strict_keys: bool,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(platform: &'r Platform, page: &'r SharedPage<'a>) -> Self {
        let mut reader = Self {
            platform,
            details: page.details,
            page,
            window: u64::MAX,
            reads_head_only: false,
            has_strict_keys: platform.quirk(Quirk::StrictKeys).is_some(),
        };
        for check in platform.page_checks.iter().filter(|check| check.cost.if_backed_by(check.source) == Cost::Tags) {
            match check.limit.placement() {
                Some(Placement::Within(bytes)) => reader.window = reader.window.min(bytes),
                Some(Placement::InHead) => reader.reads_head_only = true,
                None => {}
            }
        }
        reader
    }

    /// The same, but seeing the tags that come too late for the platform.
    pub fn whole_page(self) -> Self {
        Self { window: u64::MAX, reads_head_only: false, ..self }
    }

    /// The same, but forgiving about how keys are written.
    pub fn lenient(self) -> Self {
        Self { has_strict_keys: false, ..self }
    }

    /// The non-empty metas with this key.
    pub fn metas(self, key: &'static str) -> impl DoubleEndedIterator<Item = &'a Tag> {
        self.declared_metas(key).map(|meta| meta.tag)
    }

    pub fn has_meta(self, key: &'static str) -> bool {
        self.metas(key).next().is_some()
    }

    /// The first usable value in the platform's order.
    pub fn find(self, part: Part) -> Option<Found<'a>> {
        let is_replaced = self.is_replaced_by_oembed();
        let lookups = part.order(self.platform).lookups.iter();
        let mut lookups = lookups.filter(|lookup| !is_replaced || matches!(lookup, Lookup::Oembed(_)));
        lookups.find_map(|&lookup| self.look_up(lookup, part))
    }

    pub fn address(self, image: &Found<'a>) -> Option<Url> {
        self.page.declarations.address(image.written)
    }

    pub fn is_replaced_by_oembed(self) -> bool {
        self.platform.quirk(Quirk::OembedReplacesTags).is_some() && self.oembed().is_some()
    }

    pub fn oembed(self) -> Option<&'a Value> {
        let document = self.page.oembed?;
        let refuses_rich = self.platform.quirk(Quirk::OembedReplacesTags).is_some();
        if refuses_rich && document["type"] == "rich" { None } else { Some(document) }
    }

    fn sees(self, tag: &Tag) -> bool {
        Placement::Within(self.window).allows(tag) && (tag.in_head || !self.reads_head_only)
    }

    fn declared_metas(self, key: &'static str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        self.page.declarations.metas(key).filter(move |meta| {
            let tag = meta.tag;
            let is_misspelt = self.has_strict_keys && tag.name.as_ref().unwrap_or(&tag.key) != key;
            self.sees(tag) && !is_misspelt && !tag.value.is_empty()
        })
    }

    fn elements(self, element: Element) -> impl Iterator<Item = &'a Tag> {
        self.page.declarations.elements(element).map(|declaration| declaration.tag)
    }

    fn titles(self) -> impl Iterator<Item = &'a Tag> {
        self.elements(Element::Title).filter(move |tag| self.sees(tag))
    }

    fn look_up(self, lookup: Lookup, part: Part) -> Option<Found<'a>> {
        let is_usable = |found: &Found<'a>| match part {
            Part::Image => self.address(found).is_some(),
            Part::Title | Part::Description => !found.written.trim().is_empty(),
        };
        // With its place in the page.
        let first_meta = |key| {
            let metas = self.declared_metas(key);
            metas
                .map(|meta| (meta.index, Found::in_tag(meta.tag, Origin::Meta(key))))
                .find(|(_, found)| is_usable(found))
        };
        match lookup {
            Lookup::Meta(key) => first_meta(key).map(|(_, found)| found),
            Lookup::Earliest(keys) => {
                let firsts = keys.iter().filter_map(|&key| first_meta(key));
                firsts.min_by_key(|(index, _)| *index).map(|(_, found)| found)
            }
            Lookup::TitleElement => self.titles().map(|tag| Found::in_tag(tag, Origin::TitleElement)).find(is_usable),
            Lookup::PlainPair => self.plain_pair(part).filter(is_usable),
            Lookup::Oembed(member) => self.oembed_member(member, part).filter(is_usable),
            Lookup::SizedOembedThumbnail => self.sized_oembed_thumbnail().filter(is_usable),
            Lookup::JsonLd(property, types) => self.json_ld_property(property, types).filter(is_usable),
            Lookup::JsonLdImage => self.json_ld_image().filter(is_usable),
            Lookup::Address => Some(Found::elsewhere(&self.details.response.url, Origin::PageUrl)).filter(is_usable),
        }
    }

    fn plain_pair(self, part: Part) -> Option<Found<'a>> {
        if SOCIAL_TEXT.iter().any(|key| self.has_meta(key)) {
            return None;
        }
        let title = self.titles().find(|tag| !tag.value.is_empty())?;
        let description = self.metas("description").next()?;
        if part == Part::Title {
            Some(Found::in_tag(title, Origin::TitleElement))
        } else {
            Some(Found::in_tag(description, Origin::Meta("description")))
        }
    }

    fn oembed_member(self, member: &str, part: Part) -> Option<Found<'a>> {
        let document = self.oembed()?;
        // A photo is its own thumbnail.
        let photo = if part == Part::Image && document["type"] == "photo" { document["url"].as_str() } else { None };
        Some(Found::elsewhere(photo.or(document[member].as_str())?, Origin::Oembed))
    }

    fn sized_oembed_thumbnail(self) -> Option<Found<'a>> {
        let document = self.oembed()?;
        if document["thumbnail_width"].is_null() || document["thumbnail_height"].is_null() {
            return None;
        }
        Some(Found::elsewhere(document["thumbnail_url"].as_str()?, Origin::Oembed))
    }

    /// Only the first node of one of `types` is read, whether or not it has the property.
    fn json_ld_property(self, property: &'static str, types: &[&str]) -> Option<Found<'a>> {
        let is_wanted = |node: &&Value| node["@type"].as_str().is_some_and(|name| types.contains(&name));
        let scripts = self.elements(Element::Script);
        for (tag, block) in scripts.zip(&self.details.json_ld).filter(|(tag, _)| self.sees(tag)) {
            let nodes = block.as_array().map_or(std::slice::from_ref(block), Vec::as_slice);
            if let Some(node) = nodes.iter().find(is_wanted) {
                let written = node[property].as_str().or(node[property]["@value"].as_str())?;
                return Some(Found { written, origin: Origin::JsonLd(property), tag: Some(tag) });
            }
        }
        None
    }

    fn json_ld_image(self) -> Option<Found<'a>> {
        let image = self.details.images.iter().find(|image| image.sources.contains(&Source::JsonLd))?;
        Some(Found::elsewhere(&image.url, Origin::JsonLd("image")))
    }
}

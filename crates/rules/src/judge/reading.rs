//! One platform's view of a page: which tags it sees, and how it reads their values.

use std::cell::OnceCell;
use std::fmt;

use crate::document::Document;
use crate::evidence::{Evidence, ImageCheck};
use serde_json::Value;
use url::Url;
use urlmeta_extract::{Declaration, Declarations, Tag, decode_entities};
use urlmeta_model::text::cut;
use urlmeta_model::{Element, KeyAttribute, Reading, address};

use super::json_ld;
use crate::platforms::Platform;
use crate::platforms::limits::{Cost, PageLimit, Placement, Text};
use crate::platforms::spec::{KeyIn, Order, Pick, Quirk};
use crate::rule::Subject;
use crate::wording::one_line;

const JSON_OEMBED: &str = "application/json+oembed";
/// More than any card shows, so that decoding a text has a bound.
const MAX_TEXT_CHARS: usize = 8000;

/// A part of a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Title,
    Description,
    Image,
}

impl From<Text> for Part {
    fn from(text: Text) -> Self {
        match text {
            Text::Title => Self::Title,
            Text::Description => Self::Description,
        }
    }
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
        match self {
            Self::Title => "title",
            Self::Description => "description",
            Self::Image => "image",
        }
    }

    pub(super) fn order(self, platform: &Platform) -> &Order {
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
    /// What the platform's own code takes from the page where no tag gives the part.
    Guess(&'static str),
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meta(key) | Self::Guess(key) => formatter.write_str(key),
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
    pub fn elsewhere(written: &'a str, origin: Origin) -> Self {
        Self { written, origin, tag: None }
    }

    pub fn is_declared(&self) -> bool {
        !matches!(self.origin, Origin::PageUrl | Origin::Guess(_))
    }
}

/// What is the same for every platform that reads a page.
pub(super) struct SharedPage<'a> {
    pub document: &'a Document,
    evidence: &'a Evidence,
    oembed: Option<&'a Value>,
    pub declarations: Declarations<'a>,
    fragile_blocks: OnceCell<Vec<bool>>,
}

impl<'a> SharedPage<'a> {
    pub fn new(document: &'a Document, evidence: &'a Evidence, oembed: Option<&'a Value>) -> Self {
        Self {
            document,
            evidence,
            oembed,
            declarations: document.content.declarations(),
            fragile_blocks: OnceCell::new(),
        }
    }
}

impl KeyIn {
    /// Whether a meta has `key`, letter for letter, where it is wanted.
    pub(crate) fn matches(self, meta: &Tag, key: &str) -> bool {
        let is_in = |attribute| meta.attribute == attribute && meta.key == key;
        match self {
            Self::Property => is_in(KeyAttribute::Property),
            Self::Name => meta.name_attribute() == Some(key),
            Self::PropertyElseName => is_in(KeyAttribute::Property) || is_in(KeyAttribute::Name),
        }
    }
}

/// One platform's view of a page.
#[derive(Clone, Copy)]
pub(super) struct Reader<'r, 'a> {
    pub platform: &'r Platform,
    pub document: &'a Document,
    page: &'r SharedPage<'a>,
    /// Tags that end after this many bytes are not seen.
    window: u64,
    /// Nor are those that start here or later.
    head_end: usize,
    reads_head_only: bool,
    has_strict_keys: bool,
    stops_at_first_tag: bool,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(platform: &'r Platform, page: &'r SharedPage<'a>) -> Self {
        let mut reader = Self {
            platform,
            document: page.document,
            page,
            window: u64::MAX,
            head_end: usize::MAX,
            reads_head_only: false,
            has_strict_keys: platform.has(Quirk::StrictKeys),
            stops_at_first_tag: platform.has(Quirk::FirstTagCounts),
        };
        if reader.gets_tags_in_time() {
            return reader;
        }
        for check in platform.page_checks.iter().filter(|check| check.cost.if_backed_by(check.source) == Cost::Tags) {
            match check.limit.placement() {
                Some(Placement::Within(bytes)) => reader.window = reader.window.min(bytes),
                Some(Placement::InHead) => reader.reads_head_only = true,
                None if matches!(check.limit, PageLimit::TagsInParsedHead) => {
                    reader.head_end = reader.reading().and_then(|reading| reading.head_end).unwrap_or(usize::MAX);
                }
                None => {}
            }
        }
        reader
    }

    /// Whether the site is known to move the tags up for this platform's crawler.
    pub fn gets_tags_in_time(self) -> bool {
        self.page.evidence.get_tags_in_time.contains(&self.platform.id)
    }

    /// The same, but seeing the tags that come too late for the platform.
    pub fn whole_page(self) -> Self {
        Self { window: u64::MAX, head_end: usize::MAX, reads_head_only: false, ..self }
    }

    /// The same, but forgiving about how keys are written.
    pub fn lenient(self) -> Self {
        Self { has_strict_keys: false, ..self }
    }

    pub fn declarations(self) -> &'r Declarations<'a> {
        &self.page.declarations
    }

    pub fn evidence(self) -> &'a Evidence {
        self.page.evidence
    }

    pub fn image(self, url: &Url) -> Option<&'a ImageCheck> {
        self.page.evidence.image(url.as_str())
    }

    /// Before any redirect.
    pub fn shared_address(self) -> &'a str {
        self.document.delivery.redirects.first().map_or(self.document.content.url.as_str(), |first| first.url.as_str())
    }

    /// The metas with this key that the platform sees, the empty ones too. Every lookup of a meta starts here.
    fn seen_metas(self, key: &'static str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        let is_misspelt = move |tag: &Tag| self.has_strict_keys && tag.name.as_ref().unwrap_or(&tag.key) != key;
        let seen = self.page.declarations.metas(key).filter(move |meta| self.sees(meta.tag) && !is_misspelt(meta.tag));
        seen.map(move |meta| match &meta.tag.by_value_attribute {
            Some(tag) if self.platform.has(Quirk::ValueAttribute) => Declaration { tag, ..meta },
            _ => meta,
        })
    }

    /// The non-empty metas with this key.
    pub fn metas(self, key: &'static str) -> impl DoubleEndedIterator<Item = &'a Tag> {
        self.seen_metas(key).map(|meta| meta.tag).filter(|tag| !tag.value.is_empty())
    }

    /// The values of the metas with this key, each with whether the key is in its `name`.
    pub fn values(self, key: &'static str) -> impl Iterator<Item = (&'a str, bool)> {
        self.seen_metas(key).map(move |meta| (meta.tag.value.as_str(), is_named(meta.tag, key)))
    }

    /// The meta that the platform takes for `key`, with its place in the page's list.
    pub fn meta(self, key: &'static str, part: Part, needs_name: bool) -> Option<(usize, Found<'a>)> {
        for meta in self.seen_metas(key).filter(|meta| !needs_name || is_named(meta.tag, key)) {
            if self.stops_at_first_tag && !meta.tag.has_content() {
                return None;
            }
            let found = self.found(meta.tag, Origin::Meta(key));
            if self.ends_search(&found, part) {
                return Some((meta.index, found));
            }
        }
        None
    }

    /// The metas that have `key` letter for letter and in this attribute, the empty ones too.
    pub fn exact_metas(self, key_in: KeyIn, key: &'static str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        let is_void = key.starts_with("og:") && self.has_too_many_keys();
        self.seen_metas(key).filter(move |meta| !is_void && key_in.matches(meta.tag, key) && self.parses(meta.tag))
    }

    /// The one of those that the platform picks.
    pub fn exact(self, key_in: KeyIn, pick: Pick, key: &'static str) -> Option<Found<'a>> {
        let mut tags = self.exact_metas(key_in, key).map(|meta| meta.tag);
        let is_filled = |tag: &&'a Tag| !self.as_written(tag).is_empty();
        let tag = match pick {
            Pick::First => tags.next().filter(is_filled),
            Pick::Last => tags.rfind(|tag| tag.has_content()),
            Pick::LastFilled => tags.rfind(is_filled),
        };
        Some(self.found(tag?, Origin::Meta(key)))
    }

    /// Whether another Open Graph tag follows as many distinct ones as the platform takes.
    pub fn has_too_many_keys(self) -> bool {
        let most = self.platform.page_checks.iter().find_map(|check| match check.limit {
            PageLimit::OpenGraphKeysAtMost(most) => Some(most),
            _ => None,
        });
        let Some(most) = most else { return false };
        let mut keys: Vec<&str> = Vec::new();
        for meta in self.elements(Element::Meta) {
            if meta.attribute != KeyAttribute::Property || !meta.key.starts_with("og:") || meta.value.is_empty() {
                continue;
            }
            if keys.len() == most {
                return true;
            }
            if !keys.contains(&meta.key.as_str()) {
                keys.push(&meta.key);
            }
        }
        false
    }

    /// The page in the platform's own encoding, if it has a way to choose one.
    pub fn reading(self) -> Option<&'a Reading> {
        let decoder = self.platform.decoder()?;
        self.document.content.readings.iter().find(|reading| reading.decoders.contains(&decoder))
    }

    /// A tag's value. Where the platform has a reading, it is in that encoding and has its white space.
    pub fn as_written(self, tag: &'a Tag) -> &'a str {
        let mut spellings = self.reading().into_iter().flat_map(|reading| &reading.spellings);
        // An edit has no place in the page.
        let spelling = spellings.find(|spelling| spelling.offset == tag.offset && tag.length > 0);
        spelling.and_then(|spelling| spelling.value.as_deref()).unwrap_or(&tag.value)
    }

    pub fn found(self, tag: &'a Tag, origin: Origin) -> Found<'a> {
        Found { written: self.as_written(tag), origin, tag: Some(tag) }
    }

    pub fn has_meta(self, key: &'static str) -> bool {
        self.metas(key).next().is_some()
    }

    pub fn has_address_in(self, key: &'static str) -> bool {
        self.meta(key, Part::Image, false).is_some_and(|(_, found)| self.address(&found).is_some())
    }

    /// The first link with this word in its `rel`.
    pub fn link(self, rel: &str) -> Option<&'a Tag> {
        let has_rel = |tag: &Tag| tag.key.split(' ').any(|word| word.eq_ignore_ascii_case(rel));
        self.elements(Element::Link).find(|tag| self.sees(tag) && has_rel(tag))
    }

    /// On one line, and decoded as often as the platform decodes it.
    pub fn text(self, found: Found<'a>, max_chars: usize) -> String {
        let mut line = one_line(&self.spaced_text(found));
        line.truncate(cut(&line, max_chars).len());
        line
    }

    /// The same, but whole and with the white space inside it.
    pub fn spaced_text(self, found: Found<'a>) -> String {
        let decodings = match found.origin {
            _ if !self.platform.has(Quirk::DecodesTwice) => 0,
            Origin::Meta(_) | Origin::TitleElement | Origin::Guess(_) => 1,
            Origin::JsonLd(_) => 2,
            Origin::Oembed | Origin::PageUrl => 0,
        };
        let mut text = cut(found.written, MAX_TEXT_CHARS).to_owned();
        for _ in 0..decodings {
            text = decode_entities(&text);
            // A reference can stand for a code that drives a terminal.
            text.retain(|c| c.is_whitespace() || !c.is_control());
        }
        text.trim().to_owned()
    }

    pub fn address(self, found: &Found<'a>) -> Option<Url> {
        let resolve_against = |base: &str| address::resolve(Url::parse(base).ok().as_ref(), found.written);
        if self.platform.has(Quirk::ResolvesAgainstPage) {
            return resolve_against(self.document.content.url.as_str());
        }
        if self.platform.has(Quirk::ResolvesAgainstSharedAddress) {
            return resolve_against(self.shared_address());
        }
        if !self.platform.has(Quirk::IgnoresBase) || !address::is_relative(found.written) {
            return self.page.declarations.address(found.written);
        }
        let base = match &self.document.content.oembed_link {
            Some(endpoint) if found.origin == Origin::Oembed => endpoint.url.as_str(),
            _ if matches!(found.written, "null" | "undefined") => return None,
            _ => self.document.content.url.as_str(),
        };
        resolve_against(base)
    }

    pub fn is_replaced_by_oembed(self) -> bool {
        self.platform.has(Quirk::OembedReplacesTags) && self.oembed().is_some()
    }

    /// The page's oEmbed document, if the platform takes it.
    pub fn oembed(self) -> Option<&'a Value> {
        let document = self.page.oembed?;
        let link = self.document.content.oembed_link.as_ref();
        if self.platform.has(Quirk::JsonOembedOnly) && link.is_some_and(|link| link.r#type != JSON_OEMBED) {
            return None;
        }
        if self.platform.has(Quirk::OembedReplacesTags) && !can_replace_tags(document) {
            return None;
        }
        Some(document)
    }

    /// Whether a browser that runs scripts leaves the tag out of the head, where that is all that the platform reads.
    pub fn is_after_parsed_head(self, tag: &Tag) -> bool {
        // An edit has no place in the page, and goes into the head.
        tag.offset >= self.head_end && tag.length > 0
    }

    pub fn sees(self, tag: &Tag) -> bool {
        let is_outside_head = self.reads_head_only && !tag.in_head || self.is_after_parsed_head(tag);
        Placement::Within(self.window).allows(tag) && !is_outside_head
    }

    /// Whether it sees the tag, and takes it for one.
    pub fn parses(self, tag: &Tag) -> bool {
        self.sees(tag) && !(tag.in_noscript && self.platform.has(Quirk::SkipsNoscript))
    }

    /// Whether decoding its character references breaks the JSON-LD block at this index.
    pub fn is_fragile(self, block: usize) -> bool {
        let blocks = &self.document.content.json_ld_blocks;
        self.page.fragile_blocks.get_or_init(|| blocks.iter().map(json_ld::breaks_when_decoded).collect())[block]
    }

    pub fn is_usable(self, found: &Found<'a>, part: Part) -> bool {
        match part {
            Part::Image => self.address(found).is_some(),
            Part::Title | Part::Description => !found.written.trim().is_empty(),
        }
    }

    pub fn ends_search(self, found: &Found<'a>, part: Part) -> bool {
        self.stops_at_first_tag || self.is_usable(found, part) || self.platform.has(Quirk::TakesAnyValue)
    }

    pub fn elements(self, element: Element) -> impl Iterator<Item = &'a Tag> {
        self.page.declarations.elements(element).map(|declaration| declaration.tag)
    }

    pub fn titles(self) -> impl Iterator<Item = &'a Tag> {
        self.elements(Element::Title).filter(move |tag| self.parses(tag))
    }
}

fn is_named(meta: &Tag, key: &str) -> bool {
    meta.attribute == KeyAttribute::Name || meta.name_attribute().is_some_and(|name| name.eq_ignore_ascii_case(key))
}

/// It needs version 1.0 and a type, and a photo needs its address.
fn can_replace_tags(document: &Value) -> bool {
    let has = |member: &str| document[member].as_str().is_some_and(|text| !text.trim().is_empty());
    let version = &document["version"];
    let is_version_one = version == "1.0" || version.is_f64() && version == 1.0;
    is_version_one && has("type") && document["type"] != "rich" && (document["type"] != "photo" || has("url"))
}

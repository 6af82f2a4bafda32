//! Tracks which elements are open: a bounded subset of the HTML standard's tree construction.

use std::ops::Range;

use urlmeta_model::Reading;
use urlmeta_model::text::cut;

use super::element::{self, RawText, TreeRules, family};
use super::fallbacks::FallbackFinder;
use super::head::HeadEnds;
use super::markers::Markers;
use super::outline::{Outline, OutlineBuilder};
use super::parts::{PartFinder, Parts};
use super::properties::{ItemSubject, Property, PropertyList};
use super::roles::RoleFinder;
use super::search;
use super::tag_list::TagList;
use super::tag_token::{Attribute, TagToken, as_text, decoded};
use super::tokens::Token;
use crate::input::Depth;

/// At this depth every open element is closed, and the pass goes on from the top.
const MAX_DEPTH: usize = 512;
/// How many open elements an end tag looks through.
const MAX_SEARCH: usize = 48;
/// After this many looks in one page, which is ten times what a large one takes, an end tag looks through only a few.
const MAX_LOOKS: usize = 2_000_000;
const SHORT_SEARCH: usize = 4;
const PIECE_BYTES: usize = 16 * 1024;
const MAX_JSON_LD_BLOCKS: usize = 500;
const MAX_SCRIPTS: usize = 20;
const MAX_SCRIPT_ADDRESS_CHARS: usize = 500;
const MAX_ANCHORS: usize = 5000;
const MAX_ANCHOR_BYTES: usize = 2048;
const MAX_TITLE_BYTES: usize = 32 * 1024;

const PARAGRAPH: u64 = family(b"p");
const HEADING: u64 = family(b"h1");
const ANCHOR: u64 = family(b"a");
const TEMPLATE: u64 = family(b"template");

/// The `id` of a script, or the `rel` of a link, that gives Discord a layout of the page's own.
pub(crate) const COMPONENT_EMBED: &str = "discord:component-embed";

/// What the pass kept.
pub(crate) struct Scan<'a> {
    /// The decoded page.
    pub html: &'a str,
    pub tags: TagList,
    pub head: HeadEnds,
    pub is_title_outside_head: bool,
    /// Whether a script has the id [`COMPONENT_EMBED`].
    pub has_component_embed: bool,
    pub has_password_field: bool,
    /// The `href` of the first `<base>` that has one.
    pub base: Option<String>,
    /// The microdata properties that describe the page.
    pub properties: Vec<Property<'a>>,
    /// The text of each JSON-LD block.
    pub json_ld: Vec<String>,
    pub outline: Outline,
    /// `<html lang>`, in lower case.
    pub language: String,
    /// The `src` of each script that would run, empty for an inline one.
    pub scripts: Vec<String>,
    pub markers: Vec<String>,
    /// The `href` of each link that a crawler may follow, at [`Depth::Links`].
    pub anchors: Vec<String>,
    /// Empty but at [`Depth::Card`].
    pub parts: Parts,
    /// What platforms take where no tag gives it. Empty at a depth without details.
    pub fallbacks: Reading,
}

/// What an element passes on to its descendants.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_foreign: bool,
    is_unread: bool,
    /// Inside a `<template>`.
    is_inert: bool,
    subject: ItemSubject,
    /// Where the nearest microdata item starts in the outline.
    item_position: Option<u32>,
}

struct Open {
    family: u64,
    traits: TreeRules,
    is_foreign: bool,
    inside: Inherited,
    mark: Option<usize>,
    part: Option<u32>,
    properties: Range<usize>,
}

/// The raw text element whose content is wanted.
#[derive(Clone, Copy)]
enum Capture {
    Title,
    JsonLd,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    html: &'a str,
    is_xml: bool,
    wants_anchors: bool,
    stack: Vec<Open>,
    looks: usize,
    /// The bytes of the last tag that was passed.
    last_tag: Range<usize>,
    has_body: bool,
    /// With the place where its element starts.
    capture: Option<(Capture, usize)>,
    captured: Vec<u8>,
    tags: TagList,
    head: HeadEnds,
    is_first_title_outside_head: Option<bool>,
    has_component_embed: bool,
    has_password_field: bool,
    base: Option<String>,
    properties: PropertyList<'a>,
    outline: OutlineBuilder,
    roles: RoleFinder,
    json_ld: Vec<String>,
    language: String,
    scripts: Vec<String>,
    markers: Markers,
    anchors: Vec<String>,
    parts: Option<PartFinder>,
    fallbacks: Option<FallbackFinder>,
}

impl<'a> Tree<'a> {
    pub fn new(html: &'a str, is_xml: bool, depth: Depth) -> Self {
        let parts = (depth == Depth::Card).then(PartFinder::default);
        let fallbacks = depth.has_details().then(FallbackFinder::default);
        let outline = OutlineBuilder::for_page(html.len());
        Self { html, is_xml, outline, wants_anchors: depth == Depth::Links, parts, fallbacks, ..Self::default() }
    }

    pub fn finish(mut self) -> Scan<'a> {
        self.last_tag.start = self.html.len();
        self.close_from(0);
        self.tags.finish(&self.head);
        Scan {
            html: self.html,
            tags: self.tags,
            head: self.head,
            is_title_outside_head: self.is_first_title_outside_head == Some(true),
            has_component_embed: self.has_component_embed,
            has_password_field: self.has_password_field,
            base: self.base,
            properties: self.properties.properties,
            json_ld: self.json_ld,
            outline: self.outline.finish(),
            language: self.language,
            scripts: self.scripts,
            markers: self.markers.found,
            anchors: self.anchors,
            parts: self.parts.map(|finder| finder.found).unwrap_or_default(),
            fallbacks: self.fallbacks.map(FallbackFinder::finish).unwrap_or_default(),
        }
    }

    pub fn allows_cdata(&self) -> bool {
        self.is_xml || self.stack.last().is_some_and(|open| open.is_foreign)
    }

    pub fn text(&mut self, token: Token<'_>) {
        let (written, context) = match token {
            Token::Text(text) => (text, Some(htmlize::Context::General)),
            Token::Literal(text) => (text, None),
            Token::Start | Token::End => return,
        };
        if let (Some(fallbacks), Token::Text([_, ..])) = (&mut self.fallbacks, token) {
            fallbacks.text(written);
        }
        if let Some((capture, _)) = self.capture {
            let most = if matches!(capture, Capture::Title) { MAX_TITLE_BYTES } else { usize::MAX };
            self.captured.extend_from_slice(&decoded(&written[..written.len().min(most)], context));
            return;
        }
        let Inherited { is_inert, is_unread, .. } = self.context();
        // Most texts only indent the next tag.
        if search::is_blank(written) {
            if !is_unread && !written.is_empty() {
                self.outline.blank();
            }
            return;
        }
        // The content of a script or style sheet is literal.
        if context.is_some() && !is_inert {
            self.head.text(written, self.last_tag.end);
        }
        if is_unread {
            return;
        }
        // In pieces, so that decoding stops when no more is wanted.
        let mut rest = written;
        while !rest.is_empty() && !self.outline.is_full() {
            let next_reference = rest.get(PIECE_BYTES..).and_then(|later| memchr::memchr(b'&', later));
            let piece = rest.split_off(..next_reference.map_or(rest.len(), |at| PIECE_BYTES + at)).unwrap_or_default();
            match context {
                Some(context) if memchr::memchr(b'&', piece).is_some() => {
                    self.outline.text(&htmlize::unescape_bytes_in(piece, context))
                }
                _ => self.outline.text(piece),
            }
        }
    }

    /// Returns the kind of its content, where that is not markup.
    pub fn start_tag(&mut self, tag: &TagToken<'_>) -> Option<RawText> {
        self.outline.pass_tag();
        self.last_tag = tag.span.clone();
        if !self.context().is_inert {
            self.head.start_tag(tag);
        }
        let name = tag.name.as_slice();
        if let Some(fallbacks) = &mut self.fallbacks {
            let is_empty = tag.is_self_closing && self.stack.last().is_some_and(|open| open.is_foreign);
            fallbacks.start_tag(tag, name == b"title" && !is_empty && !self.head.is_in_noscript);
        }
        let traits = element::traits(name);
        while traits.contains(TreeRules::LEAVES_FOREIGN) && self.context().is_foreign {
            self.close_from(self.stack.len() - 1);
        }
        if self.stack.len() == MAX_DEPTH {
            self.close_from(0);
        }
        if self.context().is_foreign || matches!(name, b"svg" | b"math") {
            self.open_foreign(tag);
            return None;
        }
        if matches!(name, b"html" | b"head" | b"body") {
            self.document_element(tag);
            return None;
        }
        let family = family(name);
        self.close_implied(family, traits);
        self.open(tag, family, traits);
        if traits.contains(TreeRules::VOID) || self.is_xml && tag.is_self_closing {
            self.close_from(self.stack.len() - 1);
            return None;
        }
        element::raw_text(name)
    }

    pub fn end_tag(&mut self, tag: &TagToken<'_>) {
        self.outline.pass_tag();
        self.last_tag = tag.span.clone();
        if !self.context().is_inert {
            self.head.end_tag(tag);
        }
        if let Some(fallbacks) = &mut self.fallbacks {
            fallbacks.end_tag(tag);
        }
        let name = tag.name.as_slice();
        let wanted = family(name);
        // Nearly every end tag is that of the innermost element.
        if self.stack.last().is_some_and(|open| open.family == wanted) {
            self.close_from(self.stack.len() - 1);
            return;
        }
        let is_block = element::traits(name).contains(TreeRules::BLOCK);
        // An inline end tag is ignored where a block is still open inside its element.
        self.close_nearest(wanted, |open| {
            open.family == TEMPLATE || !is_block && wanted != TEMPLATE && open.traits.contains(TreeRules::BLOCK)
        });
    }

    fn context(&self) -> Inherited {
        self.stack.last().map(|open| open.inside).unwrap_or_default()
    }

    fn document_element(&mut self, tag: &TagToken<'_>) {
        match (tag.name.as_slice(), tag.get(Attribute::Lang)) {
            _ if self.context().is_inert => {}
            (b"html", Some(language)) if self.language.is_empty() => {
                self.language = cut(&language, 100).to_ascii_lowercase()
            }
            (b"body", _) if !self.has_body => {
                self.has_body = true;
                self.close_from(0);
            }
            _ => {}
        }
    }

    fn open_foreign(&mut self, tag: &TagToken<'_>) {
        if !tag.is_self_closing {
            let is_foreign = !element::is_integration_point(&tag.name);
            let inside = Inherited { is_foreign, is_unread: true, ..self.context() };
            let family = family(&tag.name);
            self.stack.push(Open {
                family,
                traits: TreeRules::empty(),
                is_foreign: true,
                inside,
                mark: None,
                part: None,
                properties: 0..0,
            });
        }
    }

    fn open(&mut self, tag: &TagToken<'_>, family: u64, traits: TreeRules) {
        let mut inside = self.context();
        let mut mark = None;
        let mut part = None;
        let mut properties = 0..0;
        if !inside.is_inert {
            if traits.contains(TreeRules::BLOCK) || tag.name == b"br" {
                self.outline.break_line();
            }
            self.record(tag);
            if tag.has(Attribute::Itemprop) && inside.subject == ItemSubject::Page {
                let item_position = inside.item_position.map(|position| position as usize);
                properties =
                    self.properties.open(tag, self.outline.position(), item_position, &self.html[tag.span.end..]);
            }
            inside.subject = inside.subject.inside(tag);
            if tag.has(Attribute::Itemscope) {
                inside.item_position = Some(self.outline.position() as u32);
            }
            if !inside.is_unread
                && !traits.intersects(TreeRules::VOID | TreeRules::UNREAD)
                && self.outline.may_mark(tag)
            {
                let roles = self.roles.find(tag);
                mark = if roles.is_empty() { None } else { self.outline.open(roles, tag) };
            }
            self.has_password_field |= tag.name.as_slice() == b"input" && tag.has_word(Attribute::Type, "password");
            if let Some(parts) = &mut self.parts {
                part = parts.open(tag, &self.html[tag.span.clone()], self.outline.position(), inside.is_unread);
            }
        }
        inside.is_inert |= family == TEMPLATE;
        inside.is_unread |= traits.contains(TreeRules::UNREAD);
        self.stack.push(Open { family, traits, is_foreign: false, inside, mark, part, properties });
    }

    /// Keeps what the element declares.
    fn record(&mut self, tag: &TagToken<'_>) {
        match tag.name.as_slice() {
            b"meta" if tag.has_any() => self.tags.meta(tag, &self.html[tag.span.clone()], self.head.is_in_noscript),
            b"link" => self.tags.link(tag, &self.html[tag.span.clone()], self.head.is_in_noscript),
            b"base" if self.base.is_none() => self.base = tag.get(Attribute::Href).map(String::from),
            b"title" => {
                self.is_first_title_outside_head.get_or_insert(self.has_body || self.head.stray.is_some());
                self.capture = Some((Capture::Title, tag.span.start));
            }
            b"script" => self.record_script(tag),
            b"div" => self.markers.division(tag),
            b"a" if self.wants_anchors && self.anchors.len() < MAX_ANCHORS => {
                if let Some(href) = tag.get(Attribute::Href)
                    && href.len() <= MAX_ANCHOR_BYTES
                    && !tag.has_word(Attribute::Rel, "nofollow")
                {
                    self.anchors.push(href.into_owned());
                }
            }
            _ => {}
        }
    }

    fn record_script(&mut self, tag: &TagToken<'_>) {
        self.has_component_embed |= tag.has_word(Attribute::Id, COMPONENT_EMBED);
        self.markers.script(tag, &self.html.as_bytes()[tag.span.end..]);
        let kind = tag.get(Attribute::Type).unwrap_or_default().to_ascii_lowercase();
        let kind = kind.split(';').next().unwrap_or_default().trim();
        let would_run = kind.is_empty() || kind == "module" || kind.ends_with("javascript");
        if kind == "application/ld+json" && self.json_ld.len() < MAX_JSON_LD_BLOCKS {
            self.capture = Some((Capture::JsonLd, tag.span.start));
        } else if would_run && self.scripts.len() < MAX_SCRIPTS {
            let address = tag.get(Attribute::Src).unwrap_or_default();
            self.scripts.push(cut(&address, MAX_SCRIPT_ADDRESS_CHARS).to_owned());
        }
    }

    fn close_implied(&mut self, family: u64, traits: TreeRules) {
        let is_block =
            |open: &Open| open.traits.contains(TreeRules::BLOCK) || open.family == TEMPLATE || open.is_foreign;
        if traits.contains(TreeRules::BLOCK) {
            self.close_nearest(PARAGRAPH, is_block);
        }
        if traits.contains(TreeRules::ENDS_SIBLING) {
            self.close_nearest(family, |open| {
                open.traits.contains(TreeRules::CONTAINS_SIBLINGS) || open.inside.is_unread
            });
        } else if family == HEADING || family == ANCHOR {
            self.close_nearest(family, is_block);
        }
    }

    fn close_nearest(&mut self, family: u64, is_barrier: impl Fn(&Open) -> bool) {
        let reach = if self.looks < MAX_LOOKS { MAX_SEARCH } else { SHORT_SEARCH };
        let mut nearby = self.stack.iter().enumerate().rev().take(reach);
        let found = nearby.find(|(_, open)| open.family == family || is_barrier(open));
        self.looks += self.stack.len().min(reach) - nearby.len();
        if let Some((depth, _)) = found.filter(|(_, open)| open.family == family) {
            self.close_from(depth);
        }
    }

    #[cold]
    fn end_capture(&mut self, capture: Capture, start: usize) {
        let bytes = std::mem::take(&mut self.captured);
        let text = String::from_utf8(bytes).unwrap_or_else(|error| as_text(error.as_bytes()).into_owned());
        let span = start..self.last_tag.end;
        match capture {
            Capture::Title => self.tags.title(&text, span, self.head.is_in_noscript),
            Capture::JsonLd if text.trim().is_empty() => {}
            Capture::JsonLd => {
                self.tags.json_ld(span);
                self.json_ld.push(text);
            }
        }
    }

    fn close_from(&mut self, depth: usize) {
        if let Some((capture, start)) = self.capture.take() {
            self.end_capture(capture, start);
        }
        while self.stack.len() > depth
            && let Some(open) = self.stack.pop()
        {
            if let Some(mark) = open.mark {
                self.outline.close(mark);
            }
            if let Some(part) = open.part
                && let Some(parts) = &mut self.parts
            {
                parts.close(part, self.outline.position());
            }
            if !open.properties.is_empty() {
                self.properties.close(open.properties, self.html.len() - self.last_tag.start);
            }
            if open.traits.contains(TreeRules::BLOCK) && !open.inside.is_inert {
                self.outline.break_line();
            }
        }
    }
}

//! Tracks which elements are open: a bounded subset of the HTML standard's tree construction.

use super::digest::{Digest, Kept};
use super::element::{self, Traits, family};
use super::inventory::InventoryBuilder;
use super::outline::OutlineBuilder;
use super::tag::{Attribute, Tag, as_text, decoded};
use super::tokens::Content;
use super::{Scan, roles};
use crate::extract::Depth;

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
const MAX_TITLE_BYTES: usize = 32 * 1024;

const PARAGRAPH: u64 = family(b"p");
const HEADING: u64 = family(b"h1");
const ANCHOR: u64 = family(b"a");
const TEMPLATE: u64 = family(b"template");

/// What an element passes on to its descendants.
#[derive(Clone, Copy, Default)]
struct Context {
    is_foreign: bool,
    is_unread: bool,
    is_inert: bool,
}

struct Open {
    family: u64,
    traits: Traits,
    is_foreign: bool,
    inside: Context,
    mark: Option<usize>,
    kept: Option<Kept>,
}

/// The raw text element whose content is wanted.
#[derive(Clone, Copy)]
enum Capture {
    Title,
    JsonLd,
}

#[derive(Default)]
pub(super) struct Tree {
    is_xml: bool,
    stack: Vec<Open>,
    looks: usize,
    has_body: bool,
    capture: Option<Capture>,
    captured: Vec<u8>,
    digest: Digest,
    outline: OutlineBuilder,
    json_ld: Vec<String>,
    language: String,
    scripts: Vec<String>,
    inventory: Option<InventoryBuilder>,
}

impl Tree {
    pub fn new(is_xml: bool, depth: Depth) -> Self {
        Self { is_xml, inventory: InventoryBuilder::for_depth(depth), ..Self::default() }
    }

    pub fn finish(mut self) -> Scan {
        self.close_from(0);
        Scan {
            digest: self.digest.finish(),
            json_ld: self.json_ld,
            outline: self.outline.finish(),
            language: self.language,
            scripts: self.scripts,
            inventory: self.inventory.map(InventoryBuilder::finish),
        }
    }

    pub fn allows_cdata(&self) -> bool {
        self.is_xml || self.stack.last().is_some_and(|open| open.is_foreign)
    }

    pub fn text(&mut self, written: &[u8], has_references: bool) {
        let context = has_references.then_some(htmlize::Context::General);
        if let Some(capture) = self.capture {
            let most = if matches!(capture, Capture::Title) { MAX_TITLE_BYTES } else { usize::MAX };
            return self.captured.extend_from_slice(&decoded(&written[..written.len().min(most)], context));
        }
        if self.stack.last().is_some_and(|open| open.inside.is_inert || open.traits.contains(Traits::UNREAD)) {
            return;
        }
        let is_read = !self.context().is_unread;
        if let Some(inventory) = self.inventory.as_mut().filter(|_| is_read) {
            inventory.text(written);
        }
        // In pieces, so that decoding stops when no more is wanted.
        let mut rest = written;
        while !rest.is_empty() && (is_read && !self.outline.is_full() || self.digest.wants_text()) {
            let next_reference = rest.get(PIECE_BYTES..).and_then(|later| memchr::memchr(b'&', later));
            let piece = rest.split_off(..next_reference.map_or(rest.len(), |at| PIECE_BYTES + at)).unwrap_or_default();
            let text = match context.filter(|_| memchr::memchr(b'&', piece).is_some()) {
                Some(context) => htmlize::unescape_bytes_in(piece, context),
                None => piece.into(),
            };
            if is_read {
                self.outline.text(&text);
            }
            self.digest.text(&text);
        }
    }

    /// Returns the kind of its content, where that is not markup.
    pub fn start_tag(&mut self, tag: &Tag<'_>) -> Option<Content> {
        self.outline.pass_tag();
        let is_inert = self.context().is_inert;
        if let Some(inventory) = self.inventory.as_mut().filter(|_| !is_inert) {
            inventory.pass(tag, false);
        }
        let name = tag.name.as_slice();
        let traits = element::traits(name);
        while traits.contains(Traits::LEAVES_FOREIGN) && self.context().is_foreign {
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
        if traits.contains(Traits::VOID) || self.is_xml && tag.is_self_closing {
            self.close_from(self.stack.len() - 1);
            return None;
        }
        element::content(name)
    }

    pub fn end_tag(&mut self, tag: &Tag<'_>) {
        self.outline.pass_tag();
        if let Some(inventory) = &mut self.inventory {
            inventory.pass(tag, true);
        }
        let name = tag.name.as_slice();
        let (wanted, is_block) = (family(name), element::traits(name).contains(Traits::BLOCK));
        // An inline end tag is ignored where a block is still open inside its element.
        self.close_nearest(wanted, |open| {
            open.family == TEMPLATE || !is_block && wanted != TEMPLATE && open.traits.contains(Traits::BLOCK)
        });
    }

    fn context(&self) -> Context {
        self.stack.last().map(|open| open.inside).unwrap_or_default()
    }

    fn document_element(&mut self, tag: &Tag<'_>) {
        match (tag.name.as_slice(), tag.get(Attribute::Lang)) {
            _ if self.context().is_inert => {}
            (b"html", Some(language)) if self.language.is_empty() => self.language = language.to_ascii_lowercase(),
            (b"body", _) if !std::mem::replace(&mut self.has_body, true) => self.close_from(0),
            _ => {}
        }
    }

    fn open_foreign(&mut self, tag: &Tag<'_>) {
        if !tag.is_self_closing {
            let is_foreign = !element::is_integration_point(&tag.name);
            let inside = Context { is_foreign, is_unread: true, ..self.context() };
            let family = family(&tag.name);
            self.stack.push(Open { family, traits: Traits::empty(), is_foreign: true, inside, mark: None, kept: None });
        }
    }

    fn open(&mut self, tag: &Tag<'_>, family: u64, traits: Traits) {
        let mut inside = self.context();
        let (mut mark, mut kept) = (None, None);
        if !inside.is_inert {
            if traits.contains(Traits::BLOCK) || tag.name == b"br" {
                self.break_line();
            }
            self.note(tag);
            kept = self.digest.open(tag, traits.contains(Traits::VOID), self.outline.position());
            if !inside.is_unread && !traits.intersects(Traits::VOID | Traits::UNREAD) && self.outline.may_mark(tag) {
                mark = self.outline.open(roles::of(tag), tag);
            }
        }
        inside.is_inert |= family == TEMPLATE;
        inside.is_unread |= traits.contains(Traits::UNREAD);
        self.stack.push(Open { family, traits, is_foreign: false, inside, mark, kept });
    }

    /// Records what is needed outside the digest.
    fn note(&mut self, tag: &Tag<'_>) {
        if let Some(inventory) = &mut self.inventory {
            inventory.open(tag);
        }
        match tag.name.as_slice() {
            b"title" => self.capture = Some(Capture::Title),
            b"script" => {
                let kind = tag.get(Attribute::Type).unwrap_or_default().to_ascii_lowercase();
                let kind = kind.split(';').next().unwrap_or_default().trim();
                let would_run = kind.is_empty() || kind == "module" || kind.ends_with("javascript");
                if kind == "application/ld+json" && self.json_ld.len() < MAX_JSON_LD_BLOCKS {
                    self.capture = Some(Capture::JsonLd);
                } else if would_run && self.scripts.len() < MAX_SCRIPTS {
                    self.scripts.push(tag.get(Attribute::Src).unwrap_or_default().into_owned());
                }
            }
            _ => {}
        }
    }

    fn close_implied(&mut self, family: u64, traits: Traits) {
        let is_block = |open: &Open| open.traits.contains(Traits::BLOCK) || open.family == TEMPLATE || open.is_foreign;
        if traits.contains(Traits::BLOCK) {
            self.close_nearest(PARAGRAPH, is_block);
        }
        if traits.contains(Traits::ENDS_SIBLING) {
            self.close_nearest(family, |open| open.traits.contains(Traits::CONTAINS_SIBLINGS) || open.inside.is_unread);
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
    fn end_capture(&mut self, capture: Capture) {
        let text = as_text(&self.captured);
        match (&mut self.inventory, capture) {
            (Some(inventory), Capture::Title) => inventory.title(&text),
            (Some(inventory), Capture::JsonLd) if !text.trim().is_empty() => inventory.json_ld(),
            _ => {}
        }
        match capture {
            Capture::Title => self.digest.title(&text),
            Capture::JsonLd if text.trim().is_empty() => {}
            Capture::JsonLd => self.json_ld.push(text.into_owned()),
        }
        self.captured.clear();
    }

    fn close_from(&mut self, depth: usize) {
        if let Some(capture) = self.capture.take() {
            self.end_capture(capture);
        }
        while self.stack.len() > depth
            && let Some(open) = self.stack.pop()
        {
            if let Some(mark) = open.mark {
                self.outline.close(mark);
            }
            if let Some(kept) = open.kept {
                self.digest.close(kept);
            }
            if open.traits.contains(Traits::BLOCK) && !open.inside.is_inert {
                self.break_line();
            }
        }
    }

    fn break_line(&mut self) {
        self.outline.break_line();
        self.digest.text(b" ");
    }
}

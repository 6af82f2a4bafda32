//! Tracks which elements are open: a bounded subset of the HTML standard's tree construction.

use html5gum::State;

use super::digest::{Digest, Kept};
use super::element::{self, Traits, family};
use super::inventory::InventoryBuilder;
use super::outline::OutlineBuilder;
use super::tokens::{Attribute, Tag, append};
use super::{Scan, roles};
use crate::extract::{Depth, charset};

/// At this depth every open element is closed, and the pass goes on from the top.
const MAX_DEPTH: usize = 512;
/// How many open elements an end tag looks through.
const MAX_SEARCH: usize = 48;
const MAX_JSON_LD_BLOCKS: usize = 500;
const MAX_SCRIPTS: usize = 20;
const MAX_TITLE_BYTES: usize = 16 * 1024;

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
    has_body: bool,
    capture: Option<Capture>,
    captured: Vec<u8>,
    digest: Digest,
    outline: OutlineBuilder,
    json_ld: Vec<String>,
    charset: Option<&'static encoding_rs::Encoding>,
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
            charset: self.charset,
            language: self.language,
            scripts: self.scripts,
            inventory: self.inventory.map(InventoryBuilder::finish),
        }
    }

    pub fn allows_cdata(&self) -> bool {
        self.is_xml || self.stack.last().is_some_and(|open| open.is_foreign)
    }

    pub fn text(&mut self, text: &[u8]) {
        match self.capture {
            Some(Capture::Title) => append(&mut self.captured, text, MAX_TITLE_BYTES),
            Some(Capture::JsonLd) => self.captured.extend_from_slice(text),
            None if self
                .stack
                .last()
                .is_some_and(|open| open.inside.is_inert || open.traits.contains(Traits::UNREAD)) => {}
            None if self.context().is_unread => self.digest.text(text),
            None => {
                if let Some(inventory) = &mut self.inventory {
                    inventory.text(text);
                }
                self.outline.text(text);
                self.digest.text(text);
            }
        }
    }

    /// Returns the state that the tokenizer must switch to.
    pub fn start_tag(&mut self, tag: &Tag) -> Option<State> {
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
        self.close_implied(family(name), traits);
        self.open(tag, traits);
        if traits.contains(Traits::VOID) || self.is_xml && tag.is_self_closing {
            self.close_from(self.stack.len() - 1);
            return None;
        }
        element::raw_text_state(name)
    }

    pub fn end_tag(&mut self, tag: &Tag) {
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

    fn document_element(&mut self, tag: &Tag) {
        match (tag.name.as_slice(), tag.get(Attribute::Lang)) {
            _ if self.context().is_inert => {}
            (b"html", Some(language)) if self.language.is_empty() => self.language = language.to_ascii_lowercase(),
            (b"body", _) if !std::mem::replace(&mut self.has_body, true) => self.close_from(0),
            _ => {}
        }
    }

    fn open_foreign(&mut self, tag: &Tag) {
        if !tag.is_self_closing {
            let is_foreign = !element::is_integration_point(&tag.name);
            let inside = Context { is_foreign, is_unread: true, ..self.context() };
            let family = family(&tag.name);
            self.stack.push(Open { family, traits: Traits::empty(), is_foreign: true, inside, mark: None, kept: None });
        }
    }

    fn open(&mut self, tag: &Tag, traits: Traits) {
        let family = family(&tag.name);
        let mut inside = self.context();
        let (mut mark, mut kept) = (None, None);
        if !inside.is_inert {
            if traits.contains(Traits::BLOCK) || tag.name == b"br" {
                self.break_line();
            }
            self.note(tag);
            kept = self.digest.open(tag, traits.contains(Traits::VOID), self.outline.position());
            if !inside.is_unread && !traits.intersects(Traits::VOID | Traits::UNREAD) {
                mark = self.outline.open(roles::of(tag), tag);
            }
        }
        inside.is_inert |= family == TEMPLATE;
        inside.is_unread |= traits.contains(Traits::UNREAD);
        self.stack.push(Open { family, traits, is_foreign: false, inside, mark, kept });
    }

    /// Records what is needed outside the digest.
    fn note(&mut self, tag: &Tag) {
        if let Some(inventory) = &mut self.inventory {
            inventory.open(tag);
        }
        match tag.name.as_slice() {
            b"title" => self.capture = Some(Capture::Title),
            b"meta" if self.charset.is_none() => self.charset = declared_charset(tag),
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
        let mut nearby = self.stack.iter().enumerate().rev().take(MAX_SEARCH);
        if let Some((depth, open)) = nearby.find(|(_, open)| open.family == family || is_barrier(open))
            && open.family == family
        {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        if let Some(capture) = self.capture.take() {
            let text = String::from_utf8_lossy(&self.captured);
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

fn declared_charset(meta: &Tag) -> Option<&'static encoding_rs::Encoding> {
    let in_content = || meta.get(Attribute::Content).filter(|_| meta.has_word(Attribute::HttpEquiv, "content-type"));
    let label = meta.bytes(Attribute::Charset).and_then(encoding_rs::Encoding::for_label);
    label.or_else(|| charset::parameter(&in_content()?, "charset"))
}

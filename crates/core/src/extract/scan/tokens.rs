//! Feeds the tokenizer's tags and text to the tree, keeping only the attributes that are read.

use std::borrow::Cow;
use std::convert::Infallible;
use std::ops::Range;

use html5gum::{Emitter, Error, StartTag, State, Token, Tokenizer};

use super::tree::Tree;

/// Four bytes for each character of the longest usable address, and one character more to tell that it is too long.
const MAX_VALUE_BYTES: usize = 4 * (urlmeta_model::address::MAX_CHARS + 1);
const MAX_NAME_BYTES: usize = 64;

macro_rules! attributes {
    ($($variant:ident = $name:literal),+ $(,)?) => {
        /// The attributes that extraction reads.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Attribute { $($variant),+ }

        impl Attribute {
            const COUNT: usize = [$($name),+].len();

            fn from_name(name: &[u8]) -> Option<Self> {
                $(if name == $name.as_bytes() { return Some(Self::$variant); })+
                None
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}

attributes! {
    Class = "class", Href = "href", Id = "id", Src = "src", Type = "type", Title = "title", Rel = "rel",
    Content = "content", Name = "name", Property = "property", Role = "role", Lang = "lang", Charset = "charset",
    HttpEquiv = "http-equiv", Datetime = "datetime", Pubdate = "pubdate", TestId = "data-testid",
    Itemprop = "itemprop", Itemscope = "itemscope", Itemtype = "itemtype", Sizes = "sizes",
}

/// The tag being read. Its buffers are reused, so a tag costs no allocation.
#[derive(Default)]
pub(super) struct Tag {
    pub name: Vec<u8>,
    pub is_self_closing: bool,
    /// Its bytes in the decoded page.
    pub span: Range<usize>,
    present: u32,
    values: [Vec<u8>; Attribute::COUNT],
}

impl Tag {
    pub fn bytes(&self, attribute: Attribute) -> Option<&[u8]> {
        self.has(attribute).then(|| self.values[attribute as usize].as_slice())
    }

    pub fn get(&self, attribute: Attribute) -> Option<Cow<'_, str>> {
        self.bytes(attribute).map(String::from_utf8_lossy)
    }

    pub fn has(&self, attribute: Attribute) -> bool {
        self.present & 1 << attribute as u32 != 0
    }

    /// Whether a space-separated attribute holds `word`, in any letter case.
    pub fn has_word(&self, attribute: Attribute, word: &str) -> bool {
        let mut words = self.bytes(attribute).unwrap_or_default().split(u8::is_ascii_whitespace);
        words.any(|candidate| candidate.eq_ignore_ascii_case(word.as_bytes()))
    }
}

pub(super) fn feed(html: &str, tree: &mut Tree) {
    let feeder = Feeder {
        tree,
        position: 0,
        tag: Tag::default(),
        is_end_tag: false,
        attribute_name: Vec::new(),
        attribute: None,
        raw_text_element: Vec::new(),
    };
    let Ok(()) = Tokenizer::new_with_emitter(html, feeder).finish();
}

/// The first start tag of a short piece of markup, with its attribute values decoded.
pub(crate) fn first_tag(markup: &[u8]) -> Option<StartTag<()>> {
    Tokenizer::new(markup).flatten().find_map(|token| match token {
        Token::StartTag(tag) => Some(tag),
        _ => None,
    })
}

struct Feeder<'a> {
    tree: &'a mut Tree,
    position: usize,
    tag: Tag,
    is_end_tag: bool,
    /// Empty once the name has been looked up.
    attribute_name: Vec<u8>,
    /// Where value bytes go.
    attribute: Option<Attribute>,
    raw_text_element: Vec<u8>,
}

impl Feeder<'_> {
    fn begin_tag(&mut self, is_end_tag: bool) {
        self.is_end_tag = is_end_tag;
        self.tag.name.clear();
        self.tag.is_self_closing = false;
        self.tag.present = 0;
        self.attribute_name.clear();
    }

    fn end_attribute_name(&mut self) {
        if self.attribute_name.is_empty() {
            return;
        }
        // Of a repeated attribute the first counts.
        self.attribute = Attribute::from_name(&self.attribute_name).filter(|&attribute| !self.tag.has(attribute));
        self.attribute_name.clear();
        if let Some(attribute) = self.attribute {
            self.tag.present |= 1 << attribute as u32;
            self.tag.values[attribute as usize].clear();
        }
    }
}

/// Appends as much of `bytes` as fits within `limit`.
pub(super) fn append(buffer: &mut Vec<u8>, bytes: &[u8], limit: usize) {
    buffer.extend_from_slice(&bytes[..bytes.len().min(limit.saturating_sub(buffer.len()))]);
}

impl Emitter for Feeder<'_> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        self.tree.text(text);
    }

    fn move_position(&mut self, offset: isize) {
        self.position = self.position.wrapping_add_signed(offset);
    }

    fn start_open_tag(&mut self) {
        self.tag.span.start = self.position.saturating_sub(1);
    }

    fn init_start_tag(&mut self) {
        self.begin_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.begin_tag(true);
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        append(&mut self.tag.name, part, MAX_NAME_BYTES);
    }

    fn set_self_closing(&mut self) {
        self.tag.is_self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.end_attribute_name();
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        append(&mut self.attribute_name, part, MAX_NAME_BYTES);
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        self.end_attribute_name();
        if let Some(attribute) = self.attribute {
            append(&mut self.tag.values[attribute as usize], part, MAX_VALUE_BYTES);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.tag.span.end = self.position;
        if self.is_end_tag {
            self.tree.end_tag(&self.tag);
            return None;
        }
        self.end_attribute_name();
        let state = self.tree.start_tag(&self.tag)?;
        self.raw_text_element.clone_from(&self.tag.name);
        Some(state)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.tag.name == self.raw_text_element
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.tree.allows_cdata()
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    // Comments, doctypes and parse errors carry no metadata.
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}

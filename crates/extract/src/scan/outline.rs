//! The text that a person reads on the page, a line for each block, with the parts that have a role marked.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::roles::Roles;
use super::tag_token::{Attribute, TagToken};
use crate::text::{self, SEAM};

const MAX_TEXT_BYTES: usize = 256 * 1024;
const MAX_MARKS: usize = 3000;
/// A few headlines are still marked after that.
const SPARE_HEADLINES: usize = 10;
const MAX_STAMP_BYTES: usize = 100;
const MAX_EDGES: usize = 10_000;

#[derive(Default)]
pub(crate) struct Outline {
    pub text: String,
    /// In the order that they start.
    pub marks: Vec<Mark>,
    /// Where a tag stood within a line, in order.
    pub edges: Vec<u32>,
}

/// An element with a role.
pub(crate) struct Mark {
    pub roles: Roles,
    /// Its text within the outline's.
    pub range: Range<usize>,
    /// The machine-readable date on it, as written.
    pub stamp: Option<String>,
}

impl Outline {
    /// The first `<h1>` that has text.
    pub fn first_heading(&self) -> Option<&str> {
        self.with(Roles::H1).map(|mark| self.slice(mark.range.clone())).find(|text| !text.trim().is_empty())
    }

    /// Empty where the outline was cut short.
    pub fn slice(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    /// As [`Self::slice`], with a [`SEAM`] wherever a tag stood. A name often ends with its element.
    pub fn with_seams(&self, range: Range<usize>) -> String {
        let first = self.edges.partition_point(|&edge| edge as usize <= range.start);
        let edges = self.edges[first..].iter().map(|&edge| edge as usize).take_while(|&edge| edge < range.end);
        let mut text = String::with_capacity(range.len() + 8);
        let mut start = range.start;
        for edge in edges {
            text.push_str(self.slice(start..edge));
            start = edge;
            let mut last = text.chars().rev();
            let is_drop_cap =
                last.next().is_some_and(char::is_uppercase) && !last.next().is_some_and(char::is_alphabetic);
            if !is_drop_cap {
                text.push(SEAM);
            }
        }
        text + self.slice(start..range.end)
    }

    /// The marks that start before `position`.
    pub fn marks_before(&self, position: usize) -> &[Mark] {
        &self.marks[..self.marks.partition_point(|mark| mark.range.start < position)]
    }

    /// The marks that start at `position` or later.
    pub fn marks_from(&self, position: usize) -> &[Mark] {
        &self.marks[self.marks_before(position).len()..]
    }

    /// The marks that start at `position`.
    pub fn marks_at(&self, position: usize) -> impl Iterator<Item = &Mark> {
        self.marks_from(position).iter().take_while(move |mark| mark.range.start == position)
    }

    pub fn with(&self, roles: Roles) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.roles.intersects(roles))
    }
}

#[derive(Default)]
pub(super) struct OutlineBuilder {
    is_at_tag: bool,
    text: Vec<u8>,
    marks: Vec<Mark>,
    edges: Vec<u32>,
}

impl OutlineBuilder {
    /// With room for the text of a usual page of this length.
    pub fn for_page(bytes: usize) -> Self {
        Self { text: Vec::with_capacity(MAX_TEXT_BYTES.min(bytes / 4)), ..Self::default() }
    }

    pub fn position(&self) -> usize {
        self.text.len()
    }

    pub fn pass_tag(&mut self) {
        self.is_at_tag = true;
    }

    pub fn text(&mut self, text: &[u8]) {
        if self.mark_edge() && is_seam(self.text.last(), text.first()) {
            self.text.push(SEAM as u8);
        }
        let words = text.trim_ascii();
        if text.first().is_some_and(u8::is_ascii_whitespace) {
            self.space();
        }
        let mut rest = words;
        while let Some(end) = memchr::memchr(b'\n', rest).filter(|_| self.text.len() <= MAX_TEXT_BYTES) {
            self.words(rest[..end].trim_ascii_end());
            self.space();
            rest = rest[end..].trim_ascii_start();
        }
        self.words(rest);
        if text.last().is_some_and(u8::is_ascii_whitespace) {
            self.space();
        }
        self.text.truncate(MAX_TEXT_BYTES);
    }

    /// A text of white space only.
    pub fn blank(&mut self) {
        if !self.is_full() {
            self.mark_edge();
            self.space();
        }
    }

    /// Returns whether the next text follows a tag within a line.
    fn mark_edge(&mut self) -> bool {
        let is_edge = self.is_at_tag && self.text.last().is_some_and(|&last| last != b'\n');
        let edge = self.text.len() as u32;
        if is_edge && self.edges.len() < MAX_EDGES && self.edges.last() != Some(&edge) {
            self.edges.push(edge);
        }
        self.is_at_tag = false;
        is_edge
    }

    /// `line` has no white space at its ends.
    fn words(&mut self, line: &[u8]) {
        if text::has_single_spaces(line) {
            self.text.extend_from_slice(&line[..line.len().min(MAX_TEXT_BYTES)]);
            return;
        }
        for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            self.text.extend_from_slice(&word[..word.len().min(MAX_TEXT_BYTES)]);
            self.text.push(b' ');
            if self.text.len() > MAX_TEXT_BYTES {
                break;
            }
        }
        self.text.pop();
    }

    fn space(&mut self) {
        if self.text.last().is_some_and(|last| !last.is_ascii_whitespace()) {
            self.text.push(b' ');
        }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() == MAX_TEXT_BYTES
    }

    /// False where working out the tag's roles would be wasted.
    pub fn may_mark(&self, tag: &TagToken<'_>) -> bool {
        self.marks.len() < MAX_MARKS || tag.name == b"h1"
    }

    pub fn break_line(&mut self) {
        let is_full = self.is_full();
        match self.text.last_mut() {
            Some(last @ (b' ' | b'\n')) => *last = b'\n',
            Some(_) if !is_full => self.text.push(b'\n'),
            _ => {}
        }
    }

    /// Returns the mark to close when the element ends.
    pub fn open(&mut self, mut roles: Roles, tag: &TagToken<'_>) -> Option<usize> {
        // Bold text matters only near the top, and must not use up the marks.
        if self.text.last() != Some(&b'\n') || self.marks.len() >= MAX_MARKS / 2 {
            roles.remove(Roles::BOLD);
        }
        let limit = MAX_MARKS + if roles.contains(Roles::H1) { SPARE_HEADLINES } else { 0 };
        if roles.is_empty() || self.marks.len() >= limit {
            return None;
        }
        let mut stamp = None;
        if roles.intersects(Roles::ANY_DATE) {
            let holders = [Attribute::Datetime, Attribute::Content, Attribute::Title];
            let mut values = holders.into_iter().filter_map(|holder| tag.get(holder));
            stamp = values.find(|value| (1..=MAX_STAMP_BYTES).contains(&value.len()));
        }
        self.marks.push(Mark { roles, range: self.position()..self.position(), stamp: stamp.map(String::from) });
        Some(self.marks.len() - 1)
    }

    pub fn close(&mut self, mark: usize) {
        self.marks[mark].range.end = self.position();
    }

    pub fn finish(self) -> Outline {
        // Only the limit can have split a character, and that at the very end.
        let whole = &self.text[..Encoding::utf8_valid_up_to(&self.text)];
        // This validates several times as fast as the standard library.
        let text = UTF_8.decode_without_bom_handling(whole).0.into_owned();
        Outline { text, marks: self.marks, edges: self.edges }
    }
}

/// Whether two texts that touch at a tag look like two words, and not like one with a styled part.
fn is_seam(last: Option<&u8>, next: Option<&u8>) -> bool {
    matches!((last, next), (Some(b'a'..=b'z' | b'0'..=b'9'), Some(b'A'..=b'Z')) | (Some(b'0'..=b'9'), Some(b'0'..=b'9')))
}

//! Finds where a page's head ends.

use super::tag::{Tag, as_text};

/// Enough of a stray text to find it by.
const SAMPLE_BYTES: usize = 120;

/// What ends a head before the page does, for a parser that follows the standard and runs no scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intruder {
    /// Such as `<div>` or `</body>`.
    Tag(String),
    /// Its start.
    Text(String),
}

/// Places are bytes into the decoded page.
#[derive(Default)]
pub(crate) struct Head {
    /// Where the page wrote `</head>` or `<body>`.
    pub written_end: Option<usize>,
    /// The first thing that cannot be in a head, and its place.
    pub intruder: Option<(Intruder, usize)>,
}

impl Head {
    /// A stray element ends the head for a browser, but crawlers read up to the tags that the page wrote.
    pub fn contains(&self, offset: usize) -> bool {
        let implied_end = self.intruder.as_ref().map(|(_, place)| *place);
        self.written_end.or(implied_end).is_none_or(|end| offset < end)
    }

    pub(super) fn has_implied_end(&self) -> bool {
        self.intruder.is_some()
    }

    pub(super) fn start_tag(&mut self, tag: &Tag<'_>) {
        if self.written_end.is_some() {
            return;
        }
        match tag.name.as_slice() {
            b"body" => self.written_end = Some(tag.span.start),
            b"html" | b"head" | b"meta" | b"link" | b"title" | b"base" | b"script" | b"style" => {}
            // Whatever may not be in a `<noscript>` is taken as if it were in the head itself.
            b"noscript" | b"template" | b"noframes" | b"basefont" | b"bgsound" => {}
            name if self.is_open() => self.end_at(Intruder::Tag(format!("<{}>", as_text(name))), tag.span.start),
            _ => {}
        }
    }

    pub(super) fn end_tag(&mut self, tag: &Tag<'_>) {
        match tag.name.as_slice() {
            b"head" if self.written_end.is_none() => self.written_end = Some(tag.span.start),
            name @ (b"body" | b"html" | b"br") if self.is_open() => {
                self.end_at(Intruder::Tag(format!("</{}>", as_text(name))), tag.span.start);
            }
            _ => {}
        }
    }

    /// `offset` is where the tag before the text ends.
    pub(super) fn text(&mut self, written: &[u8], offset: usize) {
        if !self.is_open() {
            return;
        }
        let written = written.trim_ascii();
        let start = htmlize::unescape(as_text(&written[..written.len().min(SAMPLE_BYTES)]));
        if !start.trim_ascii().is_empty() {
            self.end_at(Intruder::Text(start.trim_ascii().to_owned()), offset);
        }
    }

    fn is_open(&self) -> bool {
        self.written_end.is_none() && self.intruder.is_none()
    }

    fn end_at(&mut self, intruder: Intruder, offset: usize) {
        self.intruder = Some((intruder, offset));
    }
}

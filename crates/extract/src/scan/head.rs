//! Finds where a page's head ends, which depends on who reads it.

use super::tag_token::{Attribute, TagToken, as_text};

/// Enough of a stray text to find it by.
const SAMPLE_BYTES: usize = 120;

/// What ends a head before the page does, for a parser that follows the standard and runs no scripts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum StrayMarkup {
    /// Such as `<div>` or `</body>`.
    Tag(String),
    /// Its start.
    Text(String),
}

/// Places are bytes into the decoded page.
#[derive(Default)]
pub(crate) struct HeadEnds {
    /// Where the page wrote `</head>` or `<body>`.
    pub written_end: Option<usize>,
    /// The first thing that cannot be in a head, and its place.
    pub stray: Option<(StrayMarkup, usize)>,
    /// Where it ends for a browser that runs scripts. To that, `<noscript>` holds only text.
    pub end_with_scripts: Option<usize>,
    /// The label in the last `<meta charset>` before that end.
    pub last_charset: Option<String>,
    /// Whether the scan is inside `<noscript>`, in the head or not.
    pub is_in_noscript: bool,
}

impl HeadEnds {
    /// A stray element ends the head for a browser, but crawlers read up to the tags that the page wrote.
    pub fn contains(&self, offset: usize) -> bool {
        let implied_end = self.stray.as_ref().map(|(_, place)| *place);
        self.written_end.or(implied_end).is_none_or(|end| offset < end)
    }

    pub(super) fn start_tag(&mut self, tag: &TagToken<'_>) {
        let start = tag.span.start;
        match tag.name.as_slice() {
            b"noscript" => {
                // The others go back into the head from between `</head>` and `<body>`.
                if self.written_end.is_some() {
                    self.end_for_scripts(start);
                }
                self.is_in_noscript = true;
            }
            _ if self.has_ended_for_all() => {}
            b"body" => {
                self.written_end.get_or_insert(start);
                self.end_for_scripts(start);
            }
            b"meta" if self.end_with_scripts.is_none() && !self.is_in_noscript => self.note_charset(tag),
            b"html" | b"head" | b"meta" | b"link" | b"title" | b"base" | b"script" | b"style" => {}
            b"template" | b"noframes" | b"basefont" | b"bgsound" => {}
            name => self.meet_stray(start, || StrayMarkup::Tag(format!("<{}>", as_text(name)))),
        }
    }

    pub(super) fn end_tag(&mut self, tag: &TagToken<'_>) {
        match tag.name.as_slice() {
            b"noscript" => self.is_in_noscript = false,
            b"head" if self.written_end.is_none() => self.written_end = Some(tag.span.start),
            name @ (b"body" | b"html" | b"br") => {
                self.meet_stray(tag.span.start, || StrayMarkup::Tag(format!("</{}>", as_text(name))));
            }
            _ => {}
        }
    }

    /// `offset` is where the tag before the text ends.
    pub(super) fn text(&mut self, written: &[u8], offset: usize) {
        if self.end_with_scripts.is_some() && !self.is_open() {
            return;
        }
        let written = written.trim_ascii();
        let start = htmlize::unescape(as_text(&written[..written.len().min(SAMPLE_BYTES)]));
        if !start.trim_ascii().is_empty() {
            self.meet_stray(offset, || StrayMarkup::Text(start.trim_ascii().to_owned()));
        }
    }

    fn is_open(&self) -> bool {
        self.written_end.is_none() && self.stray.is_none()
    }

    fn has_ended_for_all(&self) -> bool {
        self.written_end.is_some() && self.end_with_scripts.is_some()
    }

    /// Without scripts, whatever may not be in a `<noscript>` is taken as if it were in the head itself.
    fn meet_stray(&mut self, offset: usize, markup: impl FnOnce() -> StrayMarkup) {
        if self.is_open() {
            self.stray = Some((markup(), offset));
        }
        self.end_for_scripts(offset);
    }

    fn end_for_scripts(&mut self, offset: usize) {
        if !self.is_in_noscript {
            self.end_with_scripts.get_or_insert(offset);
        }
    }

    fn note_charset(&mut self, meta: &TagToken<'_>) {
        let is_named_charset = meta.start_of(Attribute::Name, SAMPLE_BYTES).as_deref() == Some(b"charset");
        let holder = if is_named_charset { Attribute::Content } else { Attribute::Charset };
        if let Some(label) = meta.get(holder) {
            self.last_charset = Some(label.into_owned());
        }
    }
}

//! Finds where a page's head ends.

use super::tag::Tag;

/// Places are bytes into the decoded page.
#[derive(Default)]
pub(crate) struct Head {
    /// Where the page wrote `</head>` or `<body>`.
    pub written_end: Option<usize>,
    /// Where the first thing is that cannot be in a head.
    implied_end: Option<usize>,
}

impl Head {
    /// A stray element ends the head for a browser, but crawlers read up to the tags that the page wrote.
    pub fn contains(&self, offset: usize) -> bool {
        self.written_end.or(self.implied_end).is_none_or(|end| offset < end)
    }

    pub(super) fn has_implied_end(&self) -> bool {
        self.implied_end.is_some()
    }

    pub(super) fn start_tag(&mut self, tag: &Tag<'_>) {
        if self.written_end.is_some() {
            return;
        }
        match tag.name.as_slice() {
            b"body" => self.written_end = Some(tag.span.start),
            b"html" | b"head" | b"meta" | b"link" | b"title" | b"base" | b"script" | b"style" => {}
            b"noscript" | b"template" => {}
            _ => self.imply_end(tag.span.start),
        }
    }

    pub(super) fn end_tag(&mut self, tag: &Tag<'_>) {
        if self.written_end.is_none() && tag.name == b"head" {
            self.written_end = Some(tag.span.start);
        }
    }

    /// `offset` is where the tag before the text ends.
    pub(super) fn text(&mut self, text: &[u8], offset: usize) {
        if self.written_end.is_none() && !text.trim_ascii().is_empty() {
            self.imply_end(offset);
        }
    }

    fn imply_end(&mut self, offset: usize) {
        self.implied_end.get_or_insert(offset);
    }
}

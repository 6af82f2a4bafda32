//! A second pass, for what the list of tags leaves out: white space, quotes, `<noscript>`, and the body's fallbacks.

use encoding_rs::Encoding;
use htmlize::Context;
use urlmeta_model::{Reading, Spelling};

use super::element;
use super::fallbacks::{HeadingFinder, OpeningFinder, PictureFinder};
use super::tag::{Attribute, Tag, as_text, decoded};
use super::tokens::{Token, Tokenizer};
use crate::text;

const MAX_TAGS: usize = 300;
/// More than any platform shows of a text.
const MAX_TEXT_BYTES: usize = 8 * 1024;

/// Places are bytes into the decoded page.
#[derive(Default)]
pub(crate) struct Closely {
    /// Without its spellings.
    pub reading: Reading,
    /// The titles and the preview metas, each with only its place and its value.
    pub tags: Vec<urlmeta_model::Tag>,
    /// One for each of `tags`.
    pub spellings: Vec<Spelling>,
}

/// Where the parser of a browser that runs scripts is. To it, `<noscript>` holds only text.
#[derive(Default)]
struct Place {
    in_noscript: bool,
    templates: usize,
    svgs: usize,
    has_head_end_tag: bool,
    head_end: Option<usize>,
}

pub(crate) fn closely(html: &str) -> Closely {
    let mut found = Closely::default();
    let mut place = Place::default();
    let mut heading = HeadingFinder::default();
    let mut opening = OpeningFinder::default();
    let mut picture = PictureFinder::default();
    let mut tokens = Tokenizer::new(html.as_bytes());
    while let Some(token) = tokens.next(false) {
        let tag = &tokens.tag;
        match token {
            Token::Start => {
                place.start_tag(tag);
                heading.start_tag(tag);
                opening.start_tag(tag);
                picture.start_tag(tag);
                if tag.name == b"meta" {
                    found.add_meta(tag, html, &place);
                }
                let is_whole_element = place.svgs > 0 && tag.is_self_closing;
                let Some(kind) = element::content(&tag.name).filter(|_| !is_whole_element) else { continue };
                let title_span = (tag.name == b"title").then(|| tag.span.clone());
                if let Token::Text(written) = tokens.content(kind) {
                    if !written.is_empty() {
                        heading.text(written);
                        opening.text(written);
                    }
                    if let Some(span) = title_span {
                        found.add_title(span, written, &place);
                    }
                }
            }
            Token::End => {
                place.end_tag(tag);
                heading.end_tag();
                opening.end_tag(tag);
            }
            Token::Text(written) | Token::Literal(written) => {
                place.text(written, tag.span.end);
                heading.text(written);
                opening.text(written);
            }
        }
    }
    found.reading.head_end = place.head_end;
    found.reading.heading = heading.found;
    found.reading.opening = opening.found;
    found.reading.picture = picture.finish();
    found
}

/// The encoding that the head's last `<meta charset>` names.
pub(crate) fn last_meta_charset(page: &[u8]) -> Option<&'static Encoding> {
    let mut label = None;
    let mut place = Place::default();
    let mut tokens = Tokenizer::new(page.strip_prefix("\u{feff}".as_bytes()).unwrap_or(page));
    while place.head_end.is_none()
        && let Some(token) = tokens.next(false)
    {
        let tag = &tokens.tag;
        match token {
            Token::Start => {
                place.start_tag(tag);
                if tag.name == b"meta" && !place.is_inert() {
                    let is_named_charset = tag.get(Attribute::Name).is_some_and(|name| name == "charset");
                    let holder = if is_named_charset { Attribute::Content } else { Attribute::Charset };
                    label = tag.get(holder).or(label);
                }
                if let Some(kind) = element::content(&tag.name) {
                    tokens.content(kind);
                }
            }
            Token::End => place.end_tag(tag),
            Token::Text(written) | Token::Literal(written) => place.text(written, tag.span.end),
        }
    }
    Encoding::for_label(label?.as_bytes())
}

/// The start of a text, decoded, and with its white space as it is.
pub(super) fn spaced_text(written: &[u8]) -> String {
    let start = &written[..written.len().min(MAX_TEXT_BYTES)];
    text::with_spaces(&as_text(&decoded(start, Some(Context::General))))
}

impl Closely {
    fn add_meta(&mut self, tag: &Tag<'_>, html: &str, place: &Place) {
        if self.tags.len() == MAX_TAGS {
            return;
        }
        let property = tag.get(Attribute::Property);
        let name = tag.get(Attribute::Name);
        if !property.iter().chain(&name).any(|key| is_preview_key(key)) {
            return;
        }
        let is_in_double_quotes = |attribute| {
            tag.place_of(attribute, html).is_none_or(|value| html.as_bytes().get(value.start - 1) == Some(&b'"'))
        };
        let mut spelling = Spelling::default();
        spelling.named_twice = property == name;
        spelling.in_noscript = place.in_noscript;
        spelling.unquoted = !is_in_double_quotes(Attribute::Property) || !is_in_double_quotes(Attribute::Content);
        self.add(tag.span.clone(), text::with_spaces(&tag.get(Attribute::Content).unwrap_or_default()), spelling);
    }

    fn add_title(&mut self, span: std::ops::Range<usize>, written: &[u8], place: &Place) {
        let wants_text = !place.in_noscript && self.reading.all_titles.len() < MAX_TEXT_BYTES;
        let wants_tag = place.svgs == 0 && self.tags.len() < MAX_TAGS;
        if !wants_text && !wants_tag {
            return;
        }
        let title = spaced_text(written);
        if wants_text {
            self.reading.all_titles.push_str(&title);
        }
        if wants_tag {
            let mut spelling = Spelling::default();
            spelling.in_noscript = place.in_noscript;
            self.add(span, title, spelling);
        }
    }

    fn add(&mut self, span: std::ops::Range<usize>, mut value: String, spelling: Spelling) {
        value.truncate(value.floor_char_boundary(MAX_TEXT_BYTES));
        value.shrink_to_fit();
        self.tags.push(urlmeta_model::Tag { offset: span.start, length: span.len(), value, ..Default::default() });
        self.spellings.push(spelling);
    }
}

fn is_preview_key(key: &str) -> bool {
    let key = key.trim().to_ascii_lowercase();
    key.starts_with("og:") || key.starts_with("twitter:") || key.contains("description") || key == "application-name"
}

impl Place {
    fn is_inert(&self) -> bool {
        self.in_noscript || self.templates > 0
    }

    fn start_tag(&mut self, tag: &Tag<'_>) {
        let name = tag.name.as_slice();
        let belongs_in_head = match name {
            b"html" | b"head" | b"meta" | b"link" | b"title" | b"base" | b"script" | b"style" => true,
            b"template" | b"noframes" | b"basefont" | b"bgsound" => true,
            // The others go back into the head from between `</head>` and `<body>`.
            b"noscript" => !self.has_head_end_tag,
            _ => false,
        };
        if !belongs_in_head {
            self.end_head(tag.span.start);
        }
        match name {
            _ if self.in_noscript => {}
            b"noscript" => self.in_noscript = true,
            b"template" => self.templates += 1,
            b"svg" if !tag.is_self_closing => self.svgs += 1,
            _ => {}
        }
    }

    fn end_tag(&mut self, tag: &Tag<'_>) {
        match tag.name.as_slice() {
            b"noscript" => self.in_noscript = false,
            _ if self.in_noscript => {}
            b"template" => self.templates = self.templates.saturating_sub(1),
            b"svg" => self.svgs = self.svgs.saturating_sub(1),
            b"head" => self.has_head_end_tag = true,
            b"body" | b"html" | b"br" => self.end_head(tag.span.start),
            _ => {}
        }
    }

    /// `offset` is where the tag before the text ends.
    fn text(&mut self, written: &[u8], offset: usize) {
        if self.head_end.is_none() && !written.trim_ascii().is_empty() {
            self.end_head(offset);
        }
    }

    fn end_head(&mut self, offset: usize) {
        if !self.is_inert() {
            self.head_end.get_or_insert(offset);
        }
    }
}

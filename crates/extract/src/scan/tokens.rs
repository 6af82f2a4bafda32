//! The HTML standard's tokenizer, for a page that is whole in memory.
//!
//! General tokenizers decode and copy every attribute and take several steps for each odd byte, which was most of an
//! ordinary page's time and nearly all of a hostile one's. This one only finds where things are.

use memchr::{memchr, memchr2, memmem};

use super::element::{self, RawText};
use super::search::{each, find, word_end};
use super::tag_token::TagToken;

/// Comments, doctypes and processing instructions carry no metadata, and give no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// With its character references still in it.
    Text(&'a [u8]),
    /// Text in which `&` means itself.
    Literal(&'a [u8]),
    /// [`Tokenizer::tag`] is the tag.
    Start,
    End,
}

pub(super) struct Tokenizer<'a> {
    page: &'a [u8],
    at: usize,
    pub tag: TagToken<'a>,
}

/// The first start tag of a short piece of markup.
pub(crate) fn first_tag(markup: &[u8]) -> Option<TagToken<'_>> {
    let mut tokens = Tokenizer::new(markup);
    while tokens.next(false)? != Token::Start {}
    Some(tokens.tag)
}

/// Tokenizes a page and counts its start tags. The benchmark holds this against a general tokenizer.
pub fn count_tags(page: &[u8]) -> usize {
    let mut tokens = Tokenizer::new(page);
    let mut count = 0;
    while let Some(token) = tokens.next(false) {
        if token == Token::Start {
            count += 1;
            if let Some(kind) = element::raw_text(&tokens.tag.name) {
                tokens.raw_text(kind);
            }
        }
    }
    count
}

impl<'a> Tokenizer<'a> {
    pub fn new(page: &'a [u8]) -> Self {
        Self { page, at: 0, tag: TagToken::default() }
    }

    /// A tag that the end of the page cuts off is dropped.
    #[inline]
    pub fn next(&mut self, allows_cdata: bool) -> Option<Token<'a>> {
        loop {
            let start = self.at;
            match &self.page[start..] {
                [] => return None,
                [b'<', first, ..] if first.is_ascii_alphabetic() => return self.read_tag(1).map(|()| Token::Start),
                [b'<', b'/', first, ..] if first.is_ascii_alphabetic() => return self.read_tag(2).map(|()| Token::End),
                markup @ ([b'<', b'!' | b'?', ..] | [b'<', b'/', _, ..]) => {
                    if let Some(cdata) = self.pass_other_markup(markup, allows_cdata) {
                        return Some(Token::Literal(cdata));
                    }
                }
                text => {
                    let text = &text[..text_length(text)];
                    self.at += text.len();
                    return Some(Token::Text(text));
                }
            }
        }
    }

    /// Passes a comment, a doctype or the like. Returns the text of a CDATA section.
    #[cold]
    fn pass_other_markup(&mut self, markup: &'a [u8], allows_cdata: bool) -> Option<&'a [u8]> {
        if let Some(rest) = markup.strip_prefix(b"<!--") {
            self.at += "<!--".len() + comment_length(rest);
        } else if allows_cdata && let Some(rest) = markup.strip_prefix(b"<![CDATA[") {
            let length = memmem::find(rest, b"]]>").unwrap_or(rest.len());
            self.at = self.page.len().min(self.at + "<![CDATA[]]>".len() + length);
            return Some(&rest[..length]);
        } else {
            self.at += find(b'>', markup).map_or(markup.len(), |end| end + 1);
        }
        None
    }

    /// Reads what is inside the element that has just started, up to its end tag.
    pub fn raw_text(&mut self, kind: RawText) -> Token<'a> {
        let rest = &self.page[self.at..];
        let end = match kind {
            RawText::Script => script_end(rest),
            RawText::Escapable | RawText::Raw => brackets(rest).find(|&at| is_tag(&rest[at..], b"</", &self.tag.name)),
            RawText::Plain => None,
        };
        let text = &rest[..end.unwrap_or(rest.len())];
        self.at += text.len();
        if kind == RawText::Escapable { Token::Text(text) } else { Token::Literal(text) }
    }

    /// `opening` is the length of `<` or `</`.
    fn read_tag(&mut self, opening: usize) -> Option<()> {
        let page = self.page;
        let start = self.at;
        // If the tag never ends, nothing follows it.
        self.at = page.len();
        let past_spaces = |mut at: usize| {
            while page.get(at)?.is_ascii_whitespace() {
                at += 1;
            }
            Some(at)
        };
        let mut at = word_end(page, start + opening, *b"/>")?;
        self.tag.begin(page, start + opening..at);
        loop {
            at = past_spaces(at)?;
            match page[at] {
                b'>' => break,
                b'/' => {
                    at += 1;
                    self.tag.is_self_closing = page.get(at) == Some(&b'>');
                }
                _ => {
                    // A name's first character may be anything, even an equals sign.
                    let name = at..word_end(page, at + 1, *b"/>=")?;
                    let mut value = 0..0;
                    at = past_spaces(name.end)?;
                    if page[at] == b'=' {
                        at = past_spaces(at + 1)?;
                        if let quote @ (b'"' | b'\'') = page[at] {
                            value = at + 1..at + 1 + find(quote, &page[at + 1..])?;
                            at = value.end + 1;
                        } else {
                            value = at..word_end(page, at, *b">")?;
                            at = value.end;
                        }
                    }
                    self.tag.add(page, name, value);
                }
            }
        }
        self.at = at + 1;
        self.tag.span = start..self.at;
        Some(())
    }
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

fn brackets(text: &[u8]) -> impl Iterator<Item = usize> {
    each(b'<', text)
}

/// Up to the next bracket that starts markup. Any other is text.
#[inline]
fn text_length(text: &[u8]) -> usize {
    let starts_markup = |&at: &usize| match text[at + 1..] {
        [b'/', _, ..] | [b'!' | b'?', ..] => true,
        [first, ..] => first.is_ascii_alphabetic(),
        [] => false,
    };
    brackets(text).find(starts_markup).unwrap_or(text.len())
}

/// From after `<!--`, with the closing marks.
fn comment_length(rest: &[u8]) -> usize {
    let closes = |&at: &usize| matches!(rest[..at], [] | [b'-'] | [.., b'-', b'-'] | [.., b'-', b'-', b'!']);
    each(b'>', rest).find(closes).map_or(rest.len(), |at| at + 1)
}

fn is_tag(text: &[u8], opening: &[u8], name: &[u8]) -> bool {
    let parts = text.strip_prefix(opening).and_then(|rest| rest.split_at_checked(name.len()));
    parts.is_some_and(|(written, rest)| {
        written.eq_ignore_ascii_case(name) && rest.first().copied().is_some_and(ends_name)
    })
}

/// Inside `<!--`, a script may write a whole `<script></script>` without ending.
fn script_end(script: &[u8]) -> Option<usize> {
    let mut at = 0;
    let mut is_in_comment = false;
    let mut is_in_inner_script = false;
    loop {
        at += match script.get(at..)? {
            [b'<' | b'>', ..] => 0,
            [_, b'<' | b'>', ..] => 1,
            rest if is_in_comment => memchr2(b'<', b'>', rest)?,
            rest => memchr(b'<', rest)?,
        };
        match &script[at..] {
            [b'>', ..] if script[..at].ends_with(b"--") => {
                is_in_comment = false;
                is_in_inner_script = false;
            }
            [b'<', b'!', b'-', b'-', ..] => is_in_comment = true,
            rest if is_tag(rest, b"</", b"script") => {
                if !is_in_inner_script {
                    return Some(at);
                }
                is_in_inner_script = false;
            }
            rest if is_in_comment && is_tag(rest, b"<", b"script") => is_in_inner_script = true,
            _ => {}
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use htmlize::Context;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::tag_token::{Attribute, as_text, decoded};
    use super::*;

    /// Text as it is, and each tag between « and ».
    fn own(html: &str) -> String {
        let (mut tokens, mut seen, mut inner) = (Tokenizer::new(html.as_bytes()), String::new(), None);
        while let Some(token) = inner.take().map(|kind| tokens.raw_text(kind)).or_else(|| tokens.next(false)) {
            let (tag, name) = (&tokens.tag, as_text(&tokens.tag.name));
            seen += &match token {
                Token::Text(text) => as_text(&decoded(text, Some(Context::General))).into_owned(),
                Token::Literal(text) => as_text(&decoded(text, None)).into_owned(),
                Token::End => format!("«/{name}»"),
                Token::Start => {
                    inner = element::raw_text(&tag.name);
                    format!(
                        "«{name} {:?} {:?} {}»",
                        tag.get(Attribute::Id),
                        tag.get(Attribute::Href),
                        tag.is_self_closing
                    )
                }
            };
        }
        seen
    }

    fn by_html5gum(html: &str) -> String {
        let mut emitter = html5gum::DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let show = |token| match token {
            html5gum::Token::String(text) => as_text(&text).into_owned(),
            html5gum::Token::EndTag(tag) => format!("«/{}»", as_text(&tag.name)),
            html5gum::Token::StartTag(tag) => {
                let value = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| as_text(value));
                format!("«{} {:?} {:?} {}»", as_text(&tag.name), value("id"), value("href"), tag.self_closing)
            }
            _ => String::new(),
        };
        html5gum::Tokenizer::new_with_emitter(html, emitter).flatten().map(show).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_conformant_tokenizer(
            html in "([<>/!?='\" \r\n&;#x1é-]|<a |<A/|</a|id|HREF=|<!--|-->|--!>|<script>|</script|<sCript |<title>|</title|<style>|</style>|<!doctype|&amp|&not|&#x|&#1){0,24}"
        ) {
            prop_assert_eq!(own(&html), by_html5gum(&html), "{:?}", html);
        }
    }
}

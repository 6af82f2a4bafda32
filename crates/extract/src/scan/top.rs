//! Finds the top of a page's head, where a new tag comes before all that it must win over.

use super::head::HeadEnds;
use super::tokens::{Token, Tokenizer};
use super::{element, prescan};

/// Browsers look this far for the charset, so one that is there must not be pushed down.
const CHARSET_BYTES: usize = 1024;
/// A `<head>` that comes later than this is that of an embedded document.
const SEARCHED_BYTES: usize = 16 * 1024;
const DOCTYPE: &str = "<!doctype";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Top {
    /// At the start of the page, or just after a tag.
    pub offset: usize,
    /// False where something has already ended the head for a parser.
    pub is_in_head: bool,
}

/// `None` for a fragment, which has no head of its own.
pub(crate) fn find(html: &str) -> Option<Top> {
    let mut tokens = Tokenizer::new(html.as_bytes());
    let mut head = HeadEnds::default();
    let mut top = None;
    let mut has_head_tag = false;
    let mut is_first_tag = true;
    while let Some(token) = tokens.next(false) {
        let tag = &tokens.tag;
        match token {
            Token::Start if tag.span.start > SEARCHED_BYTES && !is_first_tag => break,
            Token::Start => head.start_tag(tag),
            Token::End => head.end_tag(tag),
            Token::Text(text) | Token::Literal(text) => head.text(text, 0),
        }
        if token == Token::Start {
            let after = Some(Top { offset: tag.span.end, is_in_head: head.stray.is_none() });
            let is_early = tag.span.end <= CHARSET_BYTES.max(top.map_or(0, |top: Top| top.offset + CHARSET_BYTES));
            match tag.name.as_slice() {
                b"meta" if is_early && prescan::label_in_meta(tag).is_some() => return after,
                b"html" | b"head" if !has_head_tag => top = after,
                name if is_first_tag => top = before_first_tag(&html[..tag.span.start], name),
                _ => {}
            }
            is_first_tag = false;
            has_head_tag |= tag.name == b"head";
            if let Some(kind) = element::raw_text(&tag.name).filter(|_| !tag.is_self_closing) {
                tokens.raw_text(kind);
            }
        }
        if head.written_end.is_some() {
            break;
        }
    }
    top
}

/// For a page that leaves out `<html>` and `<head>`, as the standard allows.
fn before_first_tag(start: &str, name: &[u8]) -> Option<Top> {
    let offset = match start.to_ascii_lowercase().find(DOCTYPE) {
        Some(doctype) => doctype + start[doctype..].find('>')? + 1,
        None if matches!(name, b"title" | b"meta") => 0,
        None => return None,
    };
    Some(Top { offset, is_in_head: true })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("<!doctype html><html><head>|<title>A</title></head><body><meta charset=utf-8>")]
    #[case("<html><head><title>A</title><meta charset=utf-8>|<style></style>")]
    #[case("<head>|<script>'<head><meta charset=utf-8>'</script></head>")]
    #[case("<!DOCTYPE html>|\n<!-- a > b --><title>A</title><p>")]
    #[case("<html lang=en>|<body><head>")]
    #[case("|<title>A</title>")]
    fn it_is_after_the_charset_or_else_the_last_opening_tag(#[case] marked: &str) {
        let expected = Top { offset: marked.find('|').unwrap(), is_in_head: true };
        assert_eq!(find(&marked.replace('|', "")), Some(expected));
    }

    #[test]
    fn a_fragment_has_none_and_stray_text_ends_the_head() {
        assert_eq!(find("<li>One</li><li>Two</li>"), None);
        assert_eq!(find("Warning<html><head>"), Some(Top { offset: 19, is_in_head: false }));
    }
}

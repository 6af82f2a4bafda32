//! Finds a template's unfilled variables, and what programs print in place of a value.

use std::ops::Range;

use super::is_one_of;

const MAX_INNER_BYTES: usize = 120;
/// Of one syntax in one text.
const MAX_OPENINGS: usize = 12;
/// Printed for a value of the wrong type, or for none.
const MARKS: [&str; 15] = [
    "[object Object]",
    "[object Promise]",
    "[object Module]",
    "[object Undefined]",
    "<no value>",
    "<nil>",
    "ZgotmplZ",
    "%!s(",
    "System.Object[]",
    "translation missing:",
    "<?php",
    "<?=",
    "[vc_row",
    "[et_pb_",
    "[caption id=",
];
/// Where the brackets alone prove nothing, a variable is told by having one of these in its name.
const NAME_PARTS: [&str; 22] = [
    "title", "desc", "name", "url", "image", "slug", "site", "excerpt", "summary", "keyword", "author", "category",
    "page", "city", "product", "content", "host", "domain", "asset", "path", "brand", "location",
];
const DRUPAL_TOKENS: &str = "node site current-page term user view media commerce_product";

type Test = fn(&str) -> bool;

/// What opens and closes a variable, and what may stand between.
const SYNTAXES: [(&str, &str, Test); 12] = [
    ("{{", "}}", has_letter),
    ("{%", "%}", has_letter),
    ("<%", "%>", has_letter),
    ("${", "}", is_expression),
    ("#{", "}", is_expression),
    ("%{", "}", is_identifier),
    ("%%", "%%", is_identifier),
    ("{", "}", is_field),
    ("%", "%", is_known_name),
    ("__", "__", is_known_constant),
    ("[[", "]]", is_known_name),
    ("[", "]", is_drupal_token),
];

/// Where the first one in `text` stands.
pub(crate) fn find(text: &str) -> Option<Range<usize>> {
    if let Some(mark) = MARKS.iter().find(|mark| text.contains(**mark)) {
        return text.find(mark).map(|start| start..start + mark.len());
    }
    if !text.bytes().any(|byte| b"{[%$_".contains(&byte)) {
        return None;
    }
    // Mathematics is written with the same braces.
    let is_tex = text.contains('\\') || text.contains("}$");
    for (open, close, may_be_inside) in SYNTAXES {
        if is_tex && close.starts_with('}') || !open.bytes().all(|sign| text.as_bytes().contains(&sign)) {
            continue;
        }
        for (start, _) in text.match_indices(open).take(MAX_OPENINGS) {
            let rest = &text[start + open.len()..];
            let Some((inner, after)) = rest[..rest.floor_char_boundary(MAX_INNER_BYTES)].split_once(close) else {
                continue;
            };
            // In an address, `%C3%A9` is one letter.
            let is_escape = close == "%" && after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
            if !is_escape && may_be_inside(inner.trim_start_matches('{')) {
                return Some(start..start + open.len() + inner.len() + close.len());
            }
        }
    }
    lone_word(text)
}

/// `%s` or `$title`, between spaces.
fn lone_word(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for word in text.split(' ') {
        if matches!(word, "%s" | "%1$s" | "%2$s") || word.strip_prefix('$').is_some_and(is_variable_not_ticker) {
            return Some(start..start + word.len());
        }
        start += word.len() + 1;
    }
    None
}

/// `$SITE` is a company's shares.
fn is_variable_not_ticker(name: &str) -> bool {
    is_known_name(name) && (name.contains('_') || name.starts_with(char::is_lowercase))
}

fn has_letter(inner: &str) -> bool {
    inner.contains(|c: char| c.is_ascii_alphabetic())
}

fn is_expression(inner: &str) -> bool {
    inner.trim_start().starts_with(|c: char| c.is_ascii_alphabetic() || "_@$".contains(c))
}

fn is_identifier(inner: &str) -> bool {
    inner.starts_with(|c: char| c.is_ascii_alphabetic())
        && inner.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

fn is_known_name(inner: &str) -> bool {
    if !is_identifier(inner) {
        return false;
    }
    let name = inner.to_ascii_lowercase();
    NAME_PARTS.iter().any(|part| name.contains(part))
}

/// `__name__` is Python's own.
fn is_known_constant(inner: &str) -> bool {
    is_known_name(inner) && !inner.contains(char::is_lowercase)
}

/// Bloggers put labels such as `{vegan}` in braces.
fn is_field(inner: &str) -> bool {
    let name = inner.trim().trim_start_matches('$');
    inner == "0" || is_known_name(name) || is_identifier(name) && name.len() > 4 && name.contains(['_', '.'])
}

fn is_drupal_token(inner: &str) -> bool {
    let Some((kind, property)) = inner.split_once(':') else { return false };
    is_one_of(kind, DRUPAL_TOKENS) && property.starts_with(char::is_lowercase) && !property.contains(' ')
}

//! CSS's syntax: the rules of a style sheet, and the declarations of a rule.

use cssparser::{ParseError, Parser, Token};
use svgtypes::FontShorthand;

use super::refusal::{TOO_COSTLY, unsupported};
use crate::picture::error::PictureError;

const MAX_NESTED_RULES: usize = 8;

/// A token, or a function or block with all that is in it.
pub(super) struct CssPart<'a> {
    pub token: Token<'a>,
    pub text: &'a str,
    /// What is between the brackets of a function or block.
    pub inside: &'a str,
}

pub(super) struct CssDeclaration {
    pub name: String,
    pub value: String,
    pub is_important: bool,
}

pub(super) struct StyleRule {
    pub selectors: String,
    pub declarations: Vec<CssDeclaration>,
}

#[derive(Default)]
pub(super) struct StyleSheet {
    pub rules: Vec<StyleRule>,
    /// The families, in lower case, whose fonts are in the file itself.
    pub embedded_fonts: Vec<String>,
}

impl StyleSheet {
    pub fn add(&mut self, css: &str, depth: usize) -> Result<(), PictureError> {
        if depth > MAX_NESTED_RULES {
            return Err(TOO_COSTLY);
        }
        let parts = parts(css);
        let is_end = |part: &CssPart<'_>| matches!(part.token, Token::CurlyBracketBlock | Token::Semicolon);
        for rule in parts.split_inclusive(is_end) {
            let Some((end, prelude)) = rule.split_last() else { continue };
            let Some((first, rest)) = trimmed(prelude).split_first() else { continue };
            if let Token::AtKeyword(name) = &first.token {
                self.add_at_rule(&name.to_ascii_lowercase(), &joined(rest), end.inside, depth)?;
            } else if end.token == Token::CurlyBracketBlock {
                self.rules.push(StyleRule { selectors: joined(prelude), declarations: declarations(end.inside)? });
            }
        }
        Ok(())
    }

    fn add_at_rule(&mut self, name: &str, prelude: &str, block: &str, depth: usize) -> Result<(), PictureError> {
        match name {
            "media" if is_for_a_light_screen(prelude)? => self.add(block, depth + 1)?,
            "font-face" if block.contains("data:") => {
                let families = declarations(block)?.into_iter().filter(|declared| declared.name == "font-family");
                self.embedded_fonts
                    .extend(families.map(|family| family.value.trim_matches(['"', '\'']).to_lowercase()));
            }
            // A browser loads nothing for an image, and sets its text in an installed font too.
            "import" if prelude.contains("font") => {}
            "media" | "font-face" | "charset" | "namespace" | "page" | "keyframes" | "-webkit-keyframes" => {}
            _ => return Err(unsupported(&format!("@{name}"))),
        }
        Ok(())
    }
}

/// Whether a list of media queries holds on a screen whose user has changed no setting.
pub(super) fn is_for_a_light_screen(queries: &str) -> Result<bool, PictureError> {
    let mut any_holds = false;
    for query in queries.to_ascii_lowercase().split(',') {
        let mut all_hold = true;
        for condition in query.split(" and ") {
            all_hold &= match condition.split_whitespace().collect::<String>().as_str() {
                "" | "all" | "screen" | "onlyscreen" => true,
                "(prefers-color-scheme:light)" | "(prefers-reduced-motion:no-preference)" => true,
                "print" | "(prefers-color-scheme:dark)" | "(forced-colors:active)" => false,
                "(prefers-reduced-motion)" | "(prefers-reduced-motion:reduce)" => false,
                _ => return Err(unsupported(&format!("@media {queries}"))),
            };
        }
        any_holds |= all_hold;
    }
    Ok(any_holds)
}

/// With each shorthand written out, so that a later declaration can replace a part of it.
pub(super) fn declarations(block: &str) -> Result<Vec<CssDeclaration>, PictureError> {
    let mut list = Vec::new();
    for declaration in parts(block).split(|part| part.token == Token::Semicolon) {
        if declaration.iter().any(|part| part.token == Token::CurlyBracketBlock) {
            return Err(unsupported("nested CSS rules"));
        }
        let text = joined(declaration);
        let Some((name, value)) = text.split_once(':') else { continue };
        let name = if name.starts_with("--") { name.trim().to_owned() } else { name.trim().to_ascii_lowercase() };
        let (value, is_important) = match value.rsplit_once('!') {
            Some((value, flag)) if flag.trim().eq_ignore_ascii_case("important") => (value.trim(), true),
            _ => (value.trim(), false),
        };
        for (name, value) in longhands(&name, value)? {
            list.push(CssDeclaration { name: name.to_owned(), value: value.to_owned(), is_important });
        }
    }
    Ok(list)
}

fn longhands<'a>(name: &'a str, value: &'a str) -> Result<Vec<(&'a str, &'a str)>, PictureError> {
    Ok(match name {
        "marker" => vec![("marker-start", value), ("marker-mid", value), ("marker-end", value)],
        "background" => vec![("background-color", value)],
        "text-decoration-line" => vec![("text-decoration", value)],
        "font" => {
            let font = FontShorthand::from_str(value).map_err(|_| unsupported(&format!("font: {value}")))?;
            vec![
                ("font-style", font.font_style.unwrap_or("normal")),
                ("font-variant", font.font_variant.unwrap_or("normal")),
                ("font-weight", font.font_weight.unwrap_or("normal")),
                ("font-stretch", font.font_stretch.unwrap_or("normal")),
                ("font-size", font.font_size),
                ("font-family", font.font_family),
            ]
        }
        _ => vec![(name, value)],
    })
}

/// Without comments.
pub(super) fn parts(css: &str) -> Vec<CssPart<'_>> {
    let mut parser = Parser::new(css);
    let mut parts = Vec::new();
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return parts };
        let inside = match token {
            Token::Comment(_) | Token::CDO | Token::CDC => continue,
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                parser.parse_nested_block(rest).unwrap_or_default()
            }
            _ => "",
        };
        parts.push(CssPart { token, text: parser.slice_from(start), inside });
    }
}

fn rest<'a>(parser: &mut Parser<'a>) -> Result<&'a str, ParseError<()>> {
    let start = parser.position();
    while parser.next().is_ok() {}
    Ok(parser.slice_from(start))
}

/// The text before the first comma that is not in brackets, and any after it.
pub(super) fn split_at_comma(css: &str) -> (String, Option<String>) {
    let parts = parts(css);
    let mut halves = parts.splitn(2, |part| part.token == Token::Comma).map(joined);
    (halves.next().unwrap_or_default(), halves.next())
}

pub(super) fn joined(parts: &[CssPart<'_>]) -> String {
    trimmed(parts).iter().map(|part| part.text).collect()
}

fn trimmed<'a, 'css>(parts: &'a [CssPart<'css>]) -> &'a [CssPart<'css>] {
    let is_content = |part: &CssPart<'_>| !matches!(part.token, Token::WhiteSpace(_));
    let start = parts.iter().position(is_content).unwrap_or(0);
    let end = parts.iter().rposition(is_content).map_or(0, |last| last + 1);
    &parts[start..end]
}

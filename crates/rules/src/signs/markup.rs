//! Tells HTML that leaked into a text from a text that quotes a tag.

use super::{has_one_of, is_one_of, words};

/// The elements that editors put in an article's text.
const TEXT_ELEMENTS: &str = "p div span a b i u s em strong small sub sup mark code pre br hr img ul ol li h1 h2 h3 h4 \
    h5 h6 font center blockquote figure figcaption section article table tr td iframe style del ins abbr cite wbr";
const BLOCKS: &str = "p div h1 h2 h3 h4 h5 h6 ul ol li blockquote figure";
/// Words with which a text speaks of a tag.
const TALK: &str = "html html5 xhtml css jsx tag tags element elements attribute attributes markup vs versus";
const LEADS_TO_A_NOUN: &str = "the a an use using of with without why is";
const OPENINGS: [&str; 3] = ["<![CDATA[", "<!-- wp:", "<!--more"];
const MAX_TAGS: usize = 32;

struct Tag<'t> {
    /// With its brackets.
    written: &'t str,
    name: &'t str,
    is_closing: bool,
    before: &'t str,
    after: &'t str,
}

/// The first tag that was not meant to be read.
pub(crate) fn leaked(text: &str) -> Option<&str> {
    if !text.contains('<') {
        return None;
    }
    if let Some(opening) = OPENINGS.iter().find(|opening| text.starts_with(**opening)) {
        return Some(opening);
    }
    let tags: Vec<Tag<'_>> = text.match_indices('<').filter_map(|(at, _)| tag_at(text, at)).take(MAX_TAGS).collect();
    let speaks_of_tags = has_one_of(text, TALK);
    for (index, tag) in tags.iter().enumerate() {
        let is_its_end = |other: &&Tag<'_>| other.is_closing && other.name.eq_ignore_ascii_case(tag.name);
        let is_leak = match tags[index + 1..].iter().find(is_its_end) {
            _ if tag.before.ends_with('`') => false,
            Some(end) if !tag.is_closing => is_leaked_pair(tag, end),
            _ => starts_cut_excerpt(tag) || !speaks_of_tags && is_leaked_alone(tag, &tags[..index]),
        };
        if is_leak {
            return Some(tag.written);
        }
    }
    None
}

/// An excerpt can end in the middle of a tag.
fn tag_at(text: &str, start: usize) -> Option<Tag<'_>> {
    let rest = &text[start + 1..];
    let inner = rest.strip_prefix('/').unwrap_or(rest);
    let name = inner.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    if !is_one_of(name, TEXT_ELEMENTS) {
        return None;
    }
    let (inside, after) = inner[name.len()..].split_once('>').unwrap_or((&inner[name.len()..], ""));
    let written = &text[start..text.len() - after.len()];
    let has_attribute = inside.starts_with(' ') && (inside.contains("=\"") || inside.contains("='"));
    let is_bare = matches!(inside.trim(), "" | "/") && written.ends_with('>');
    // `List<A>` is a type.
    let is_type_argument = is_bare && name.starts_with(char::is_uppercase) && name.len() == 1 && start > 0;
    let is_closing = rest.starts_with('/');
    if !has_attribute && !is_bare || is_type_argument && !is_closing && !after.contains("</") {
        return None;
    }
    Some(Tag { written, name, is_closing, before: &text[..start], after })
}

/// Not `<b></b>`, `<p>…</p>`, "<b> and </b>" or "the <b>bold</b> tag".
fn is_leaked_pair(start: &Tag<'_>, end: &Tag<'_>) -> bool {
    let inner = &start.after[..start.after.len().saturating_sub(end.written.len() + end.after.len())];
    let is_named = words(end.after).next().is_some_and(|next| is_one_of(next, "tag tags element elements"));
    inner.contains(char::is_alphanumeric) && !is_one_of(inner.trim(), "and or vs") && !is_named
}

/// A block that opens the text and runs into its first word, whose end was cut off.
fn starts_cut_excerpt(tag: &Tag<'_>) -> bool {
    let runs_on = tag.after.starts_with(|c: char| c.is_alphanumeric() || c == '<') && !tag.after.starts_with("</");
    tag.before.is_empty() && is_one_of(tag.name, BLOCKS) && runs_on && !tag.after.starts_with("s ")
}

fn is_leaked_alone(tag: &Tag<'_>, earlier: &[Tag<'_>]) -> bool {
    let is_noun =
        tag.before.ends_with(' ') && words(tag.before).next_back().is_some_and(|last| is_one_of(last, LEADS_TO_A_NOUN));
    if is_noun || tag.before.ends_with(['"', '“', '\'', '‘', '(']) {
        return false;
    }
    if tag.is_closing {
        let was_opened = earlier.iter().any(|other| other.name.eq_ignore_ascii_case(tag.name));
        return !was_opened && !tag.before.is_empty() && !tag.before.ends_with(' ');
    }
    let breaks_a_line = tag.name.eq_ignore_ascii_case("br") && !tag.before.is_empty();
    let runs_into_a_word = tag.after.starts_with(char::is_alphanumeric) && !tag.after.starts_with("s ");
    breaks_a_line || runs_into_a_word || tag.written.contains('=') && !tag.after.starts_with(' ')
}

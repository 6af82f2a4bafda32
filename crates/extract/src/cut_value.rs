//! Finds the text that an attribute loses to a bare quotation mark, or to having no quotation marks.
//!
//! A parser makes attributes of the words after the mark, so the sign is an attribute that nobody would write.

use std::ops::Range;

const QUOTES: [char; 2] = ['"', '\''];
/// More than any real tag has after its value.
const MAX_ATTRIBUTES: usize = 64;
/// Attributes that need no value. Those of frameworks have a hyphen, colon or underscore.
const BARE_ATTRIBUTES: [&str; 6] = ["itemscope", "itemprop", "hidden", "async", "defer", "class"];

/// `value` is where an attribute's value stands in `tag`, without its quotation marks.
pub(crate) fn lost_text(tag: &str, value: Range<usize>) -> Option<&str> {
    let quote = tag.get(..value.start)?.chars().next_back().filter(|c| QUOTES.contains(c));
    let after_value = tag.get(value.end..)?.trim_end_matches(['>', '/', ' ']);
    let Some(quote) = quote else {
        let (name, has_value, _) = next_attribute(after_value)?;
        return (!has_value && is_word(name)).then_some(after_value);
    };

    let after_quote = after_value.strip_prefix(quote)?;
    let mut rest = after_quote;
    let mut has_words = false;
    let mut end = None;
    for _ in 0..MAX_ATTRIBUTES {
        let Some((name, has_value, after)) = next_attribute(rest) else { break };
        let is_stray = name.contains(quote);
        let is_attribute = has_value && !name.trim_start_matches(quote).contains(quote);
        has_words |= !is_attribute && name.contains(char::is_alphanumeric);
        if is_stray && has_words {
            end = Some(after_value.len() - after.len());
        }
        rest = after;
    }
    if let Some(end) = end {
        let lost = &after_value[..end];
        return Some(lost.strip_suffix(quote).unwrap_or(lost));
    }
    // The mark that would pair with it may be beyond a `>` in the text, or beyond the attributes that were looked at.
    let (name, has_value, _) = next_attribute(after_quote)?;
    let is_cut = !has_value && is_word(name) && (after_quote.starts_with(name) || next_attribute(rest).is_some());
    is_cut.then_some(after_value)
}

/// The value as it was meant, if its own closing mark follows `lost` and no other tag or attribute is caught up in it.
pub(crate) fn whole_value<'a>(tag: &'a str, value: Range<usize>, lost: &str) -> Option<&'a str> {
    let quote = tag.get(..value.start)?.chars().next_back().filter(|c| QUOTES.contains(c))?;
    let (whole, rest) = tag.get(value.start..)?.split_at_checked(value.len() + lost.len())?;
    (rest.starts_with(quote) && !whole.contains(['<', '>', '='])).then_some(whole)
}

fn is_word(name: &str) -> bool {
    name.contains(char::is_alphanumeric) && !name.contains(['-', ':', '_']) && !BARE_ATTRIBUTES.contains(&name)
}

/// The name of the first attribute in `text`, whether it has a value, and what follows it.
fn next_attribute(text: &str) -> Option<(&str, bool, &str)> {
    let is_space = |c: char| c.is_ascii_whitespace();
    let text = text.trim_start_matches(|c| is_space(c) || c == '/');
    let first = text.chars().next()?.len_utf8();
    let name_length = text[first..].find(|c| is_space(c) || c == '=').map_or(text.len(), |at| first + at);
    let (name, rest) = text.split_at(name_length);
    let Some(value) = rest.trim_start_matches(is_space).strip_prefix('=') else { return Some((name, false, rest)) };
    let value = value.trim_start_matches(is_space);
    let after = match value.chars().next() {
        Some(quote) if QUOTES.contains(&quote) => value[1..].split_once(quote).map_or("", |(_, after)| after),
        _ => value.trim_start_matches(|c| !is_space(c)),
    };
    Some((name, true, after))
}

//! Finds the names by the headline that neither a label nor markup calls authors.

use super::clue::{Clue, MAX_SHORT_LINE_BYTES};
use crate::layout::{ArticleLayout, TextLine};
use crate::names;

/// A name without a label or markup is this close to the headline.
const MAX_DISTANCE: usize = 350;
/// Of the text before and after a name, this much is searched for its words.
const CONTEXT_BYTES: usize = 6000;
/// A line this long is a paragraph.
const MIN_PROSE_BYTES: usize = 120;

/// Names beside a date or a job, or in bold above a paragraph, or the agency that a paragraph opens with.
/// `distance` is that of `line` from the headline.
pub(super) fn names_on(
    layout: &ArticleLayout<'_>,
    line: &TextLine<'_>,
    next: Option<&TextLine<'_>>,
    distance: usize,
) -> Option<(Vec<String>, Clue)> {
    let is_below = layout.headline().is_some_and(|headline| headline.end <= line.start);
    if line.text.len() > MAX_SHORT_LINE_BYTES {
        let agency = names::agency_in_dateline(line.text).filter(|_| is_below)?;
        return Some((vec![agency.to_owned()], Clue::Bare));
    }
    if distance > MAX_DISTANCE {
        return None;
    }
    // Above the headline, a line of its own names a section.
    let next = next.filter(|_| is_below).map_or("", |next| next.text);
    let neighbour = if next.len() <= MAX_SHORT_LINE_BYTES { next } else { "" };
    let with_neighbour = || format!("{} | {neighbour}", layout.with_seams(line));
    let mut names = Vec::new();
    if line.text.bytes().chain(neighbour.bytes()).any(|byte| byte.is_ascii_digit()) {
        names = names::beside_a_date(&with_neighbour());
    }
    let is_beside_date = !names.is_empty();
    if names.is_empty() && (names::names_a_job(line.text) || names::names_a_job(neighbour)) {
        names = names::beside_a_job(&with_neighbour());
    }
    if names.is_empty() && next.len() >= MIN_PROSE_BYTES && layout.is_bold(line) {
        names = names::alone_on_line(line.text);
    }
    if !names.is_empty() && is_below && !is_topic(layout, line, &names) {
        return Some((names, Clue::Placed));
    }
    is_beside_date.then_some((names, Clue::Bare))
}

/// Whether one of `names` is rather a section, a place, a subheading or somebody whom the article is about.
/// A section is in the menu above, and the words of the others come up again in the headline or the text.
fn is_topic(layout: &ArticleLayout<'_>, line: &TextLine<'_>, names: &[String]) -> bool {
    let above = layout.before(line.start, CONTEXT_BYTES).to_lowercase();
    let below = layout.after(line.start + line.text.len(), CONTEXT_BYTES);
    let headline = layout.headline().map_or("", |headline| layout.outline.slice(headline));
    names.iter().any(|name| {
        // A note about the writer starts with the name.
        let prose = below.lines().filter(|line| line.len() >= MIN_PROSE_BYTES && !line.starts_with(name.as_str()));
        let mut words = prose.chain([headline]).flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        let lower_case = name.to_lowercase();
        let capitalised = name.split(' ').filter(|word| !word.starts_with(char::is_lowercase));
        let as_plain_words: Vec<String> = capitalised.map(str::to_lowercase).collect();
        let surname = name.rsplit(' ').next();
        above.contains(&lower_case)
            || words.any(|word| Some(word) == surname || as_plain_words.iter().any(|plain| plain == word))
    })
}

//! Works out the authors that a page shows but does not declare.

use super::layout::{Layout, Place};
use super::scan::{Mark, Roles, SEAM};
use super::{dates, names, text};

/// Links to co-authors follow each other within this many bytes of text.
const MAX_GAP: usize = 12;
/// Of each kind, this many are read.
const MAX_CANDIDATES: usize = 200;

/// The text of the `rel=author` links that are closest to the headline.
pub(crate) fn linked_authors(layout: &Layout<'_>) -> Vec<String> {
    let links = layout.marks(Roles::REL_AUTHOR).take(MAX_CANDIDATES);
    let links: Vec<&Mark> = links.filter(|link| names::could_be_one(&text_of(layout, link))).collect();
    let Some(closest) = (0..links.len()).min_by_key(|&index| layout.place(links[index].range.start)) else {
        return Vec::new();
    };
    let are_adjacent = |pair: &&[&Mark]| pair[1].range.start.saturating_sub(pair[0].range.end) <= MAX_GAP;
    let first = closest - links[..=closest].windows(2).rev().take_while(are_adjacent).count();
    let last = closest + links[closest..].windows(2).take_while(are_adjacent).count();
    links[first..=last].iter().map(|link| text_of(layout, link)).collect()
}

pub(crate) fn find(layout: &Layout<'_>) -> Vec<String> {
    let marks = layout.marks(Roles::AUTHOR | Roles::AUTHOR_LINK).take(MAX_CANDIDATES);
    let marked = marks.map(|mark| (layout.place(mark.range.start), in_mark(layout, mark)));
    let lines = layout.lines().filter(|line| line.is_whole && !line.text.is_empty());
    let pairs = lines.clone().zip(lines.skip(1).map(|next| next.text).chain([""]));
    let unmarked = pairs.filter_map(|(line, next)| {
        let place = layout.place(line.start);
        let people = match names::without_label(line.text.trim()) {
            // A label on a line of its own introduces the next.
            Some("") if names::is_author_label(line.text) => names::leading_people(&words(next)),
            Some(rest) if names::is_author_label(line.text) => names::leading_people(&words(rest)),
            _ if place.0 == Place::Elsewhere => return None,
            _ => in_line(&words(line.text), place.0),
        };
        Some((place, people))
    });
    let unmarked = unmarked.take(MAX_CANDIDATES);
    let found: Vec<_> = marked.chain(unmarked).filter(|(_, people)| !people.is_empty()).collect();
    // Away from the article, different names are other articles' authors.
    let is_credible = |((place, _), people): &&((Place, usize), Vec<String>)| {
        *place != Place::Elsewhere || found.iter().all(|(_, others)| people.contains(&others[0]))
    };
    found
        .iter()
        .min_by_key(|(place, _)| *place)
        .filter(is_credible)
        .map(|(_, people)| people.clone())
        .unwrap_or_default()
}

fn words(text: &str) -> String {
    text::one_line(&text.replace(SEAM, " "))
}

fn text_of(layout: &Layout<'_>, mark: &Mark) -> String {
    words(layout.outline.slice(mark.range.clone()))
}

fn in_mark(layout: &Layout<'_>, mark: &Mark) -> Vec<String> {
    // A label such as "Author" may have a line to itself, and the name the next.
    let lines: Vec<String> = layout.outline.slice(mark.range.clone()).lines().map(words).collect();
    let Some(line) = lines.iter().find(|line| !names::without_label(line).unwrap_or(line).is_empty()) else {
        return Vec::new();
    };
    let labelled = names::without_label(line);
    let people = names::leading_people(labelled.unwrap_or(line));
    if !people.is_empty() {
        return people;
    }
    // A single word is a name only where the markup or a label insists.
    let inner_name = layout.marks_within(mark, Roles::NAME).next().map(|name| text_of(layout, name));
    let is_named = mark.roles.intersects(Roles::AUTHOR_LINK | Roles::NAME);
    let claimed = inner_name.as_deref().or(labelled).or(is_named.then_some(line));
    claimed
        .map(|claimed| names::pen_name(claimed).map_or_else(|| names::leading_people(claimed), |name| vec![name]))
        .unwrap_or_default()
}

/// "By Example Desk" at the start of a line, or after a date or separator on it.
fn in_line(line: &str, place: Place) -> Vec<String> {
    let is_filler = |c: char| !c.is_alphabetic();
    let after_date = dates::find_all(line, dates::Order::DayFirst).next().map(|(_, range)| &line[range.end..]);
    let parts = line.split(['|', '·', '•']).chain(after_date);
    let mut named = parts.filter_map(|part| names::without_lead_in(part.trim_start_matches(is_filler)));
    let people = |rest: &str| {
        let people = names::leading_people(rest);
        if !people.is_empty() {
            return Some(people);
        }
        let may_be_one_word = place == Place::ByHeadline && after_date.is_some();
        if may_be_one_word { names::pen_name(rest).map(|name| vec![name]) } else { None }
    };
    named.find_map(people).unwrap_or_default()
}

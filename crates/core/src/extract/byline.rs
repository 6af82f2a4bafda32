//! Works out the authors that a page shows but does not declare.

use super::layout::{Layout, Place};
use super::scan::{Mark, Roles};
use super::{dates, names, text};

/// Links to co-authors follow each other within this many bytes of text.
const MAX_GAP: usize = 12;

/// The text of the `rel=author` links that are closest to the headline.
pub(super) fn linked_authors(layout: &Layout<'_>) -> Vec<String> {
    let links: Vec<&Mark> =
        layout.marks(Roles::REL_AUTHOR).filter(|link| is_short_name(&text_of(layout, link))).collect();
    let closest = (0..links.len()).min_by_key(|&index| layout.place(links[index].range.start));
    closest.map(|index| with_neighbours(layout, &links, index)).unwrap_or_default()
}

pub(super) fn find(layout: &Layout<'_>) -> Vec<String> {
    let marks: Vec<&Mark> = layout.marks(Roles::AUTHOR | Roles::AUTHOR_LINK).collect();
    let marked = marks.iter().enumerate().filter_map(|(index, mark)| {
        let people = in_mark(layout, &marks, index);
        (!people.is_empty()).then(|| (layout.place(mark.range.start), people))
    });
    let lines = layout.lines().filter_map(|(start, line)| {
        let place = layout.place(start);
        let people = in_line(&text::one_line(line), place.0);
        (!people.is_empty()).then_some((place, people))
    });
    marked.chain(lines).min_by_key(|(place, _)| *place).map(|(_, people)| people).unwrap_or_default()
}

fn text_of(layout: &Layout<'_>, mark: &Mark) -> String {
    text::one_line(layout.outline.slice(mark.range.clone()))
}

fn is_short_name(text: &str) -> bool {
    let name = names::without_lead_in(text).unwrap_or(text);
    name.contains(char::is_alphabetic) && (name.split(' ').count() <= 3 || names::is_person(name))
}

fn with_neighbours(layout: &Layout<'_>, links: &[&Mark], index: usize) -> Vec<String> {
    let are_adjacent = |pair: &[&Mark]| pair[1].range.start.saturating_sub(pair[0].range.end) <= MAX_GAP;
    let first = index - links[..=index].windows(2).rev().take_while(|pair| are_adjacent(pair)).count();
    let last = index + links[index..].windows(2).take_while(|pair| are_adjacent(pair)).count();
    links[first..=last].iter().map(|link| text_of(layout, link)).collect()
}

fn in_mark(layout: &Layout<'_>, marks: &[&Mark], index: usize) -> Vec<String> {
    let mark = marks[index];
    let shown = layout.outline.slice(mark.range.clone());
    let mut lines =
        shown.lines().map(text::one_line).filter(|line| !names::without_lead_in(line).unwrap_or(line).is_empty());
    let line = lines.next().unwrap_or_default();
    let name = names::without_lead_in(&line).unwrap_or(&line);
    let people = names::leading_people(name);
    let is_pen_name = !name.contains(' ')
        && name.contains(char::is_alphabetic)
        && (name.len() < line.len() || mark.roles.contains(Roles::AUTHOR_LINK));
    if people.is_empty() && is_pen_name { vec![name.to_owned()] } else { people }
}

/// "By Ann Lee" at the start of a line, or after a date or separator on it.
fn in_line(line: &str, place: Place) -> Vec<String> {
    let after_date = dates::find_all(line, dates::Order::DayFirst).next().map(|(_, range)| &line[range.end..]);
    let parts = line.split(['|', '·', '•']).chain(after_date);
    let mut named = parts.filter_map(|part| names::without_lead_in(part.trim_start_matches([' ', ',', '-', '–', '/'])));
    named
        .find_map(|rest| {
            Some(names::leading_people(rest)).filter(|people| !people.is_empty() && place != Place::Elsewhere)
        })
        .unwrap_or_default()
}

//! Gathers the bylines that a page shows, each with the evidence for it. `authors.rs` ranks them.

mod clue;
mod unlabelled;

use std::ops::Range;

pub(crate) use self::clue::Clue;
use self::clue::MAX_SHORT_LINE_BYTES;
use super::layout::{ArticleLayout, Closeness, TextLine};
use super::scan::{Mark, Roles};
use super::text::SEAM;
use super::{names, text};

/// Co-authors follow each other within this many bytes of text.
const MAX_GAP: usize = 12;
/// Links to their pages may also have a job title between them.
const MAX_GAP_BETWEEN_LINKS: usize = 50;
const MAX_CO_AUTHORS: usize = 30;
/// Of elements and of lines, this many each are read.
const MAX_CANDIDATES: usize = 200;
/// Those closest to the headline are kept. Ranking compares each with every other.
const MAX_BYLINES: usize = 40;
/// Away from the headline, a longer line is prose.
const MAX_DISTANT_LINE_BYTES: usize = 160;
/// Of the lines in an element, this many may come before the name.
const MAX_LINES_IN_MARK: usize = 3;
/// How far before a name its label is looked for.
const LABEL_BYTES: usize = 30;

const BOOK_FACTS: [&str; 8] = ["isbn", "verlag:", "publisher:", "éditeur :", "titel:", "title:", "seiten:", "genre:"];
/// How far from a name those are looked for.
const BOOK_FACTS_BYTES: usize = 120;
const LINKS: Roles = Roles::REL_AUTHOR.union(Roles::AUTHOR_LINK);

pub(crate) struct Byline {
    pub names: Vec<String>,
    pub clue: Clue,
    pub place: Closeness,
    /// From the headline.
    pub distance: usize,
    /// In a sidebar of the article, which may also name other articles' authors.
    pub is_in_margin: bool,
    /// Just below a heading that is neither the headline nor about the author.
    pub may_be_teaser: bool,
}

impl Byline {
    fn new(layout: &ArticleLayout<'_>, position: usize, names: Vec<String>, clue: Clue) -> Self {
        let (place, distance) = layout.place(position);
        let is_about_author = |heading: &str| {
            heading.len() <= MAX_SHORT_LINE_BYTES && (names::is_label(heading) || heading.contains(&names[0]))
        };
        let may_be_teaser = layout.other_heading_before(position).is_some_and(|heading| !is_about_author(heading));
        Self { names, clue, place, distance, is_in_margin: layout.is_aside(position), may_be_teaser }
    }
}

/// The text of the `rel=author` links that are closest to the headline.
pub(crate) fn linked_authors(layout: &ArticleLayout<'_>) -> Vec<String> {
    let text_of = |link: &Mark| text::one_line(&layout.outline.slice(link.range.clone()).replace(SEAM, " "));
    let links = layout.marks(Roles::REL_AUTHOR).take(MAX_CANDIDATES);
    let links: Vec<&Mark> = links.filter(|link| names::could_be_one(&text_of(link))).collect();
    let Some(closest) = (0..links.len()).min_by_key(|&index| layout.place(links[index].range.start)) else {
        return Vec::new();
    };
    let are_adjacent = |pair: &&[&Mark]| pair[1].range.start.saturating_sub(pair[0].range.end) <= MAX_GAP;
    let first = closest - links[..=closest].windows(2).rev().take_while(are_adjacent).count();
    let last = closest + links[closest..].windows(2).take_while(are_adjacent).count();
    links[first..=last].iter().map(|link| text_of(link)).collect()
}

/// `language` is the page's, without its region.
pub(crate) fn gather(layout: &ArticleLayout<'_>, language: &str) -> Vec<Byline> {
    let mut found = in_marks(layout);
    let mut lines = layout.lines().filter(|line| !line.text.is_empty()).peekable();
    let mut credits = 0;
    while let Some(line) = lines.next()
        && credits < MAX_CANDIDATES
    {
        let (place, distance) = layout.place(line.start);
        let is_by_headline = place == Closeness::ByHeadline;
        let mut byline = None;
        if (is_by_headline || line.text.len() <= MAX_DISTANT_LINE_BYTES) && names::may_hold_credit(line.text) {
            credits += 1;
            byline = credited(layout, &line, lines.peek(), language);
        }
        if byline.is_none() && is_by_headline {
            let guess = unlabelled::names_on(layout, &line, lines.peek(), distance);
            byline = guess.map(|(names, clue)| Byline::new(layout, line.start, names, clue));
        }
        found.extend(byline);
    }
    found.sort_by_key(|byline| (byline.place, byline.distance));
    found.truncate(MAX_BYLINES);
    found
}

fn in_marks(layout: &ArticleLayout<'_>) -> Vec<Byline> {
    let mut found: Vec<(Byline, Roles, Range<usize>)> = Vec::new();
    let marks = layout.outline.with(Roles::AUTHOR | LINKS).filter(|mark| layout.may_be_byline(mark));
    for mark in marks.take(MAX_CANDIDATES) {
        let Some((names, clue)) = in_mark(layout, mark) else { continue };
        let max_gap = if clue == Clue::Linked { MAX_GAP_BETWEEN_LINKS } else { MAX_GAP };
        let is_sibling = |(earlier, roles, range): &&mut (Byline, Roles, Range<usize>)| {
            *roles == mark.roles && earlier.clue == clue && range.end <= mark.range.start
        };
        if let Some((byline, _, range)) = found.iter_mut().rev().find(is_sibling)
            && clue != Clue::Bare
            && mark.range.start - range.end <= max_gap
            // The writer's paper is styled like the name, but has no page as an author.
            && (clue == Clue::Linked || !names::is_impersonal(&names[0]))
            && are_in_one_list(layout, range.end..mark.range.start)
        {
            let new: Vec<String> = names.into_iter().filter(|name| !byline.names.contains(name)).collect();
            byline.names.extend(new);
            byline.names.truncate(MAX_CO_AUTHORS);
            range.end = mark.range.end;
        } else {
            found.push((Byline::new(layout, mark.range.start, names, clue), mark.roles, mark.range.clone()));
        }
    }
    found.into_iter().map(|(byline, ..)| byline).collect()
}

/// A date or a heading between two names shows them to be of different articles, as does a new line outside this one.
fn are_in_one_list(layout: &ArticleLayout<'_>, between: Range<usize>) -> bool {
    let is_new_line = layout.before(between.end, between.len() + 1).contains('\n');
    let is_apart = is_new_line && layout.place(between.end).0 == Closeness::Elsewhere;
    !is_apart && names::joins_names(layout.outline.slice(between.clone())) && !layout.has_heading_in(between)
}

fn in_mark(layout: &ArticleLayout<'_>, mark: &Mark) -> Option<(Vec<String>, Clue)> {
    if names::ends_with_other_credit(layout.before(mark.range.start, LABEL_BYTES)) {
        return None;
    }
    let is_link = mark.roles.intersects(LINKS);
    let clue = if is_link { Clue::Linked } else { Clue::Marked };
    let text = layout.outline.with_seams(layout.opening_of(mark));
    // A link may set the given and the family name in elements of their own.
    let whole = text.trim().replace(SEAM, " ");
    if is_link && !whole.contains('\n') && names::is_person(&whole) {
        return Some((vec![text::one_line(&whole)], clue));
    }
    let lines = text.lines().filter(|line| line.contains(char::is_alphabetic));
    if mark.roles.contains(Roles::AUTHOR_LIST) {
        let items = lines.clone().map(names::alone_on_line).take_while(|names| !names.is_empty());
        let names: Vec<String> = items.flatten().take(MAX_CO_AUTHORS).collect();
        if !names.is_empty() {
            return Some((names, clue));
        }
    }
    let lines: Vec<&str> = lines.take(MAX_LINES_IN_MARK).collect();
    let mut is_announced = true;
    for line in lines.iter().take_while(|line| !names::ends_with_other_credit(line)) {
        let names = if is_announced {
            names::in_marked_line(line)
        } else {
            names::credit(line, "").map(|credit| credit.names).unwrap_or_default()
        };
        if !names.is_empty() {
            return Some((names, clue));
        }
        // Further down, a line of capitalised words is as often a job or a place.
        is_announced = names::is_label(line) || line.contains(|c: char| c.is_ascii_digit());
    }
    let word = match lines.as_slice() {
        [word] => names::lone_word(word)?,
        [label, word, ..] if names::is_label(label) => return Some((vec![names::lone_word(word)?], clue)),
        _ => return None,
    };
    let is_named = is_link || mark.roles.contains(Roles::NAME);
    Some((vec![word], if is_named { clue } else { Clue::Bare }))
}

/// The names after "By" or a label, which may have a line to itself.
fn credited(
    layout: &ArticleLayout<'_>,
    line: &TextLine<'_>,
    next: Option<&TextLine<'_>>,
    language: &str,
) -> Option<Byline> {
    let (names, is_explicit) = match names::credit(&layout.with_seams(line), language) {
        Some(credit) => (credit.names, credit.is_explicit),
        None if line.text.len() <= MAX_SHORT_LINE_BYTES && names::is_label(line.text) => {
            let is_bare_by = names::without_lead_in(line.text) == Some("") && !line.text.contains([' ', ':']);
            (names::leading_people(&layout.with_seams(next?)), !is_bare_by)
        }
        None => return None,
    };
    if names.is_empty() || describes_a_book(layout.around(line.start, BOOK_FACTS_BYTES)) {
        return None;
    }
    Some(Byline::new(layout, line.start, names, if is_explicit { Clue::Labelled } else { Clue::LeadIn }))
}

/// A review lists the book's author beside its publisher and its number.
fn describes_a_book(text: &str) -> bool {
    let text = text.to_lowercase();
    BOOK_FACTS.iter().any(|label| text.contains(label))
}

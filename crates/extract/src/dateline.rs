//! Works out a publication date that the page shows but does not declare.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use jiff::civil::Date;
use url::Url;

use super::dates::{self, DateOrder, Locale};
use super::layout::{ArticleLayout, Closeness, TextLine};
use super::scan::{Mark, Roles};

/// The starts of words, in lower case.
const PUBLISHED_WORDS: &str = "publish|posted|written|created|veröffentlich|erstellt|geschrieben|verfasst|erschienen|\
    publiziert|gepostet|publié|posté|en ligne|publicad|pubblicat|gepubliceerd|geplaatst|opublikowan|publisert|publicer|\
    julkaistu|yayınlan|yayımlan|diterbitkan|опубликов|опубліков|发布|發布|公開|配信|입력|등록";
/// These label the date of a change, or of a source that the page cites.
const OTHER_DATE_WORDS: &str = "update|modifi|edited|revised|reviewed|aktualisier|geändert|änderung|bearbeitet|stand:|\
    mis à jour|mise à jour|actualiza|aggiorna|atualiza|bijgewerkt|aktualizacja|aktualizov|oppdatert|opdateret|uppdaterad|\
    päivitetty|güncelle|diperbarui|обновлен|оновлен|更新|수정|retrieved|accessed|archived from|abgerufen|consulté";
static LABELS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let words = PUBLISHED_WORDS.split('|').chain(OTHER_DATE_WORDS.split('|'));
    let mut builder = AhoCorasick::builder();
    builder
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(words)
        .expect("a few short words are within the automaton's limits")
});
/// How far before a date its label is looked for.
const LABEL_BYTES: usize = 40;
/// With more words than this around it, a date is part of a sentence.
const MAX_OTHER_WORDS: usize = 12;
const MIN_CLAUSE_WORDS: usize = 3;
const MAX_PLACE_WORDS: usize = 3;
const MAX_CANDIDATES: usize = 200;

/// How surely a date is meant as the page's own; surer compares as less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// The markup or a label says "published".
    Labelled,
    /// It is in a `<time>` or an element named as a date.
    Marked,
    /// It stands on a short line.
    Bare,
}

struct ShownDate {
    date: String,
    position: usize,
    certainty: Certainty,
}

pub(crate) fn find(layout: &ArticleLayout<'_>, url: &Url, locale: Locale<'_>) -> Option<String> {
    let modified: Vec<&Range<usize>> =
        layout.marks(Roles::MODIFIED).filter(|mark| is_only_modified(mark)).map(|mark| &mark.range).collect();
    let is_marked_modified = |position: usize| {
        let started = modified.partition_point(|range| range.start <= position);
        started.checked_sub(1).is_some_and(|last| modified[last].contains(&position))
    };
    let marked = layout
        .marks(Roles::ANY_DATE)
        .filter(|mark| !is_only_modified(mark))
        .filter_map(|mark| in_mark(layout, mark, locale))
        .take(MAX_CANDIDATES);
    let bare = layout.lines().filter_map(|line| in_line(layout, &line, locale)).take(MAX_CANDIDATES);
    let candidates: Vec<ShownDate> =
        marked.chain(bare).filter(|found| is_on_the_web(&found.date) && !is_marked_modified(found.position)).collect();

    let in_path = in_path(url);
    let is_only_date = candidates.iter().all(|found| found.date[..10] == candidates[0].date[..10]);
    let ranked = candidates.iter().filter_map(|found| {
        let (place, distance) = layout.place(found.position);
        let agrees_with_path = in_path.as_ref().map(|prefix| found.date.starts_with(prefix));
        let is_credible = match (place, found.certainty, agrees_with_path) {
            (Closeness::ByHeadline, ..) | (.., Some(true)) => true,
            (.., Some(false)) => false,
            (_, Certainty::Labelled, _) | (Closeness::InArticle, Certainty::Marked, _) => true,
            (_, Certainty::Marked, _) | (Closeness::InArticle, Certainty::Bare, _) => is_only_date,
            (Closeness::Elsewhere, Certainty::Bare, _) => false,
        };
        is_credible.then_some(((place, found.certainty, distance), found))
    });
    let best = ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found.date.clone());
    best.or(in_path.filter(|date| date.len() == 10)).or_else(|| in_margin(layout, locale))
}

/// The date in a sidebar by the headline, unless the sidebar has others, as a list of articles does.
fn in_margin(layout: &ArticleLayout<'_>, locale: Locale<'_>) -> Option<String> {
    let marks = layout.marks_in_margin(Roles::ANY_DATE).filter(|mark| !is_only_modified(mark)).take(MAX_CANDIDATES);
    let mut dates = marks.filter_map(|mark| in_mark(layout, mark, locale));
    let first = dates.next().filter(|first| layout.place(first.position).0 == Closeness::ByHeadline)?;
    (is_on_the_web(&first.date) && dates.all(|other| other.date[..10] == first.date[..10])).then_some(first.date)
}

fn is_only_modified(mark: &Mark) -> bool {
    mark.roles.contains(Roles::MODIFIED) && !mark.roles.contains(Roles::PUBLISHED)
}

fn is_on_the_web(date: &str) -> bool {
    ("1991".."2100").contains(&date)
}

fn in_mark(layout: &ArticleLayout<'_>, mark: &Mark, locale: Locale<'_>) -> Option<ShownDate> {
    let shown = dates::find_all(layout.outline.slice(mark.range.clone()), locale).next();
    let position = mark.range.start + shown.as_ref().map_or(0, |(_, range)| range.start);
    let date = mark.stamp.as_deref().and_then(dates::normalise).or(shown.map(|(date, _)| date.to_string()))?;
    let unlabelled = if mark.roles.contains(Roles::PUBLISHED) { Certainty::Labelled } else { Certainty::Marked };
    Some(ShownDate { date, position, certainty: weigh_label(layout, position, unlabelled)? })
}

fn in_line(layout: &ArticleLayout<'_>, line: &TextLine<'_>, locale: Locale<'_>) -> Option<ShownDate> {
    let words = |text: &str| text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    dates::find_all(line.text, locale).find_map(|(date, range)| {
        let position = line.start + range.start;
        let before = &line.text[..range.start];
        let after = &line.text[range.end..];
        let is_short = line.is_whole && words(before) + words(after) <= MAX_OTHER_WORDS;
        // "Berlin, 14 March 2024 – The ferry…", as press releases begin.
        let opens_the_text = words(before) <= MAX_PLACE_WORDS
            && (after.trim_start().starts_with(['-', '–', '—', '|', ':', ')', '/'])
                || words(before) == 0 && !after.trim_start().starts_with(char::is_lowercase));
        if is_in_sentence(before, after) {
            return None;
        }
        let certainty = weigh_label(layout, position, Certainty::Bare)?;
        let is_labelled = certainty == Certainty::Labelled && line.is_whole && !ends_sentence(after);
        (is_short || opens_the_text || is_labelled).then(|| ShownDate { date: date.to_string(), position, certainty })
    })
}

/// Whether the date stands within a sentence, as in "The keeper said so on 14 March 2024, and left."
fn is_in_sentence(before: &str, after: &str) -> bool {
    let lower_case_words =
        |text: &str| text.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count();
    let goes_on_after_comma =
        after.strip_prefix(", ").is_some_and(|clause| lower_case_words(clause) >= MIN_CLAUSE_WORDS);
    let has_footnote = after.trim_end().ends_with(']');
    ends_sentence(after) && lower_case_words(before) > 0 && (goes_on_after_comma || has_footnote)
}

/// With or without footnote marks such as `[4]` after the stop.
fn ends_sentence(text: &str) -> bool {
    let mut text = text.trim_end();
    while let Some((rest, _)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
        text = rest.trim_end();
    }
    text.ends_with('.')
}

/// `None` where the nearest label says that the date is a modification's or a cited source's.
fn weigh_label(layout: &ArticleLayout<'_>, position: usize, unlabelled: Certainty) -> Option<Certainty> {
    let before = layout.before(position, LABEL_BYTES).to_lowercase();
    // A label ahead of another date belongs to that one.
    let label =
        dates::find_all(&before, DateOrder::DayFirst).last().map_or(&*before, |(_, range)| &before[range.end..]);
    match LABELS.find_iter(label).last() {
        Some(word) => {
            PUBLISHED_WORDS.split('|').any(|known| known == &label[word.range()]).then_some(Certainty::Labelled)
        }
        None => Some(unlabelled),
    }
}

/// The date in a path such as `/2024/03/14/`, or only `2024-03` from `/2024/03/`.
fn in_path(url: &Url) -> Option<String> {
    let path = url.path();
    let whole = dates::find_all(path, DateOrder::Unknown).find(|(_, range)| {
        let is_year_first = path[range.clone()].bytes().take(4).all(|byte| byte.is_ascii_digit());
        // In /2024/03/10-tips the 10 starts the title.
        let runs_into_title = path[range.clone()].contains('/') && path[range.end..].starts_with(|c: char| c != '/');
        is_year_first && !runs_into_title
    });
    let segments: Vec<&str> = path.split('/').collect();
    let month = || {
        let pair = segments.windows(2).find(|pair| pair[0].len() == 4 && pair[1].len() == 2)?;
        Date::new(pair[0].parse().ok()?, pair[1].parse().ok()?, 1).ok().map(|_| pair.join("-"))
    };
    let compact = || {
        segments
            .iter()
            .filter(|segment| segment.len() == 8 && segment.starts_with("20"))
            .find_map(|segment| dates::normalise(segment))
    };
    whole.map(|(date, _)| date.to_string()).or_else(compact).or_else(month).filter(|date| is_on_the_web(date))
}

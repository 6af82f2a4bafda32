//! Month names, weekdays and date orders, from the table that `cargo xtask cldr` writes.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// A row is a kind, a language and its values, with tabs between them.
const TABLE: &str = include_str!("cldr.txt");
/// Short names such as "set" and "pro" are also words. Only these languages' are read on a page in another language.
const WIDELY_READ: [&str; 8] = ["en", "de", "fr", "es", "it", "pt", "nl", "sv"];
/// What people write for want of an accent, or by an older standard.
const OTHER_SPELLINGS: [(&str, i8); 6] =
    [("fevrier", 2), ("fév", 2), ("maerz", 3), ("mrz", 3), ("aout", 8), ("decembre", 12)];

/// How to read `03/04/2024`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
    /// As `Unknown`, but `24.03.14` starts with its year.
    YearFirst,
    /// Only a date that can be read in one way is read.
    Unknown,
}

struct Meaning {
    language: &'static str,
    month: i8,
    is_read_everywhere: bool,
}

/// In the table's order of languages.
static MONTHS: LazyLock<FxHashMap<&str, Vec<Meaning>>> = LazyLock::new(|| {
    let mut months = FxHashMap::<&str, Vec<Meaning>>::default();
    for kind in ["months", "short-months"] {
        for (language, values) in rows(kind) {
            let is_read_everywhere = kind == "months" || WIDELY_READ.contains(&language);
            for (names, month) in values.split('|').zip(1..) {
                for name in names.split_whitespace() {
                    months.entry(name).or_default().push(Meaning { language, month, is_read_everywhere });
                }
            }
        }
    }
    for (name, month) in OTHER_SPELLINGS {
        months.entry(name).or_default().push(Meaning { language: "", month, is_read_everywhere: true });
    }
    months
});
static WEEKDAYS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| words("weekdays"));
static SHORT_WEEKDAYS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| words("short-weekdays"));
static MONTH_FIRST: LazyLock<FxHashSet<&str>> = LazyLock::new(|| words("month-first"));
static YEAR_FIRST: LazyLock<FxHashSet<&str>> = LazyLock::new(|| words("year-first"));

fn rows(kind: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter_map(move |row| row.strip_prefix(kind)?.strip_prefix('\t')?.split_once('\t'))
}

fn words(kind: &str) -> FxHashSet<&'static str> {
    rows(kind).flat_map(|(_, values)| values.split(['|', ' '])).filter(|word| !word.is_empty()).collect()
}

/// The page's own language decides first: "listopada" is November in Polish and October in Croatian.
pub(super) fn month(word: &str, language: &str) -> Option<i8> {
    let word = word.to_lowercase();
    // Hebrew joins "in" to the month.
    let meanings = MONTHS.get(word.as_str()).or_else(|| MONTHS.get(word.strip_prefix('ב')?))?;
    let own = meanings.iter().find(|meaning| meaning.language == language);
    own.or_else(|| meanings.iter().find(|meaning| meaning.is_read_everywhere)).map(|meaning| meaning.month)
}

pub(crate) fn is_month(word: &str) -> bool {
    month(word, "").is_some()
}

pub(crate) fn is_weekday(word: &str) -> bool {
    WEEKDAYS.contains(word.to_lowercase().as_str())
}

pub(crate) fn is_short_weekday(word: &str) -> bool {
    SHORT_WEEKDAYS.contains(word.to_lowercase().as_str())
}

/// `tag` is a language, a language and a region as in `en-us`, or a region alone as in `und-us`.
pub(super) fn order(tag: &str) -> DateOrder {
    match tag {
        _ if MONTH_FIRST.contains(tag) => DateOrder::MonthFirst,
        _ if YEAR_FIRST.contains(tag) => DateOrder::YearFirst,
        _ => DateOrder::DayFirst,
    }
}

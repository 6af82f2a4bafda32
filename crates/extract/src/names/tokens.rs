//! Cuts a byline into words, marks and dates.

use super::words::{self, WordKind};
use crate::dates;
use crate::text::SEAM;

/// A byline is short, so the rest of a long line is not read.
const MAX_TOKENS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Word,
    /// Punctuation, or a symbol such as `|`.
    Mark,
    /// A time, a date without a year, or any other number.
    Number,
    Date,
}

#[derive(Clone, Copy)]
pub(super) struct NameToken<'a> {
    pub text: &'a str,
    pub shape: Form,
    pub kind: WordKind,
    /// Whether an element starts or ends just before it.
    pub is_after_seam: bool,
}

impl NameToken<'_> {
    pub fn is(&self, kind: WordKind) -> bool {
        self.kind.intersects(kind)
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        self.shape == Form::Mark && marks.contains(self.text)
    }

    pub fn is_lower_case(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
    }

    /// "And", and not the initial in "Ida E. Marsh".
    pub fn is_and(&self) -> bool {
        let is_initial = self.text.trim_end_matches('.').len() == 1 && !self.is_lower_case();
        self.is_mark("&+") || self.is(WordKind::AND) && !is_initial && (self.text.len() > 3 || !self.is_capitalised())
    }

    /// As in "Dan", but not "AND".
    fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase) && self.text.contains(char::is_lowercase)
    }

    pub fn is_particle(&self) -> bool {
        self.is(WordKind::PARTICLE) && self.is_lower_case()
    }

    /// Capitalised or in a script without capitals, and no word of the interface.
    pub fn is_name_word(&self) -> bool {
        // As in "d'Arcy" and "al-Hassan".
        let stem =
            self.text.split_once(['\'', '’', '-']).filter(|(prefix, _)| prefix.len() <= 2 && self.is_lower_case());
        let stem = stem.map_or(self.text, |(_, stem)| stem);
        self.shape == Form::Word
            && stem.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && !self.is(WordKind::INTERFACE | WordKind::LABEL | WordKind::JOB)
            && !self.is_and()
            && !self.text.contains(|c: char| c.is_numeric() || "@_!?".contains(c))
    }
}

pub(super) fn tokens(text: &str) -> Vec<NameToken<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    for (_, range) in dates::find_all(text, dates::DateOrder::DayFirst).take(MAX_TOKENS) {
        add_words(&text[start..range.start], &mut tokens);
        drop_weekday(&mut tokens);
        start = range.end;
        tokens.push(NameToken { text: &text[range], shape: Form::Date, kind: WordKind::empty(), is_after_seam: false });
    }
    add_words(&text[start..], &mut tokens);
    mark_dates_without_year(&mut tokens);
    mark_ends_of_times(&mut tokens);
    tokens
}

fn is_mark(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_punctuation() && !matches!(c, '.' | '-' | '\'' | '@' | '_' | '!' | '?');
    }
    // General punctuation, arrows, shapes and symbols; CJK punctuation; icons in private use; full-width forms.
    matches!(c, '·' | '«' | '»' | '©' | '،' | '\u{2012}'..='\u{2018}' | '\u{201a}'..='\u{2bff}')
        || matches!(c, '\u{3001}'..='\u{3004}' | '\u{3008}'..='\u{301f}' | '\u{e000}'..='\u{f8ff}')
        || matches!(c, '\u{ff01}'..='\u{ff0f}' | '\u{ff1a}'..='\u{ff20}' | '｜')
}

fn add_words<'a>(text: &'a str, tokens: &mut Vec<NameToken<'a>>) {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}');
    let mut rest = text;
    while tokens.len() < MAX_TOKENS {
        let ahead = rest.trim_start_matches(is_gap);
        let is_after_seam = rest[..rest.len() - ahead.len()].contains(SEAM);
        let Some(first) = ahead.chars().next() else { break };
        let word_end = || ahead.find(|c| is_gap(c) || is_mark(c)).unwrap_or(ahead.len());
        let (text, after) = ahead.split_at(if is_mark(first) { first.len_utf8() } else { word_end() });
        let shape = match text {
            _ if first.is_numeric() => Form::Number,
            _ if text.contains(char::is_alphabetic) => Form::Word,
            _ => Form::Mark,
        };
        let kind = if shape == Form::Word { words::kind(text) } else { WordKind::empty() };
        tokens.push(NameToken { text, shape, kind, is_after_seam });
        rest = after;
    }
}

/// Drops the weekday ahead of a date. A short one, such as "Sun", may be a surname, and goes only after a whole name.
fn drop_weekday(tokens: &mut Vec<NameToken<'_>>) {
    let Some(last) = tokens.iter().rposition(|token| !token.is_mark(",.")) else { return };
    let name_words =
        tokens[..last].iter().rev().take_while(|token| token.is_name_word() && !token.is(WordKind::BY)).count();
    let word = tokens[last].text.trim_end_matches('.');
    let may_be_short = name_words != 1 || tokens[last].is_after_seam;
    if dates::is_weekday(word) || may_be_short && dates::is_short_weekday(word) {
        tokens.truncate(last);
    }
}

/// The month in "Ida Marsh May 14" is no part of the name.
fn mark_dates_without_year(tokens: &mut [NameToken<'_>]) {
    for index in 1..tokens.len() {
        let word = tokens[index - 1].text.trim_end_matches('.');
        if tokens[index].shape == Form::Number && (dates::is_month(word) || dates::is_weekday(word)) {
            tokens[index - 1].shape = Form::Number;
        }
    }
}

/// The words in "7:11 AM PST" are part of the time.
fn mark_ends_of_times(tokens: &mut [NameToken<'_>]) {
    let ends_a_time = |word: &str| {
        ["am", "pm", "a.m.", "p.m.", "uhr"].iter().any(|known| known.eq_ignore_ascii_case(word))
            || dates::zone(word).is_some()
    };
    for index in 1..tokens.len() {
        if tokens[index - 1].shape == Form::Number && ends_a_time(tokens[index].text) {
            tokens[index].shape = Form::Number;
        }
    }
}

//! The parts that findings are written from.

use super::rules::{Cite, Cost, KB, KIB, MB, MIB};
use crate::{Finding, Grade, Level, PlatformRule};

/// A broken limit, before its source and cost are known.
pub(super) struct Breach {
    pub rule: PlatformRule,
    pub subject: &'static str,
    pub message: String,
    pub fix: String,
}

impl Breach {
    pub fn new(rule: PlatformRule, subject: &'static str, message: String, fix: impl Into<String>) -> Self {
        Self { rule, subject, message, fix: fix.into() }
    }

    pub fn finding(self, level: Level, source: Cite) -> Finding {
        let Self { rule, subject, message, fix } = self;
        Finding { rule, level, subject: subject.to_owned(), message, fix, source: source.into() }
    }
}

impl Cost {
    /// A third party's report is not enough to take anything from a card.
    pub(super) fn on(self, Cite(grade, _): Cite) -> Self {
        if grade == Grade::Reported { Self::Nothing } else { self }
    }

    pub(super) fn level(self) -> Level {
        if matches!(self, Self::Card | Self::Picture) { Level::Error } else { Level::Warning }
    }
}

/// A size as platforms state them: decimal, unless it is a round binary number.
pub fn weight(bytes: u64) -> String {
    match bytes {
        0..KB => format!("{bytes} bytes"),
        _ if bytes.is_multiple_of(MIB) => format!("{} MiB", bytes / MIB),
        _ if bytes.is_multiple_of(32 * KIB) => format!("{} KiB", bytes / KIB),
        KB..MB => format!("{} KB", bytes.div_ceil(KB)),
        _ => format!("{} MB", decimal(bytes.div_ceil(MB / 100))),
    }
}

/// `1.91` from 191. Formatting a float would add 20 KB to the web app.
pub(super) fn decimal(hundredths: u64) -> String {
    let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `a, b or c`.
pub(super) fn either(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    }
}

//! Numbers and lists as findings write them.

use super::limits::{KB, KIB, MB, MIB};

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

//! CSV: a row for each finding on each page, and for each value that is at fault there.

use std::io;

use urlmeta_model::csv::Rows;

use super::words;
use crate::outcome::Outcome;

const COLUMNS: [&str; 16] = [
    "level",
    "rule",
    "subject",
    "page",
    "new",
    "count",
    "title",
    "platforms",
    "example",
    "fix",
    "impact",
    "value",
    "previewScore",
    "file",
    "valueFile",
    "linkedFrom",
];

pub fn render(outcome: &Outcome<'_>) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut rows = Rows::new(&mut bytes)?;
    rows.write(COLUMNS)?;
    for (name, note) in words::named_notes(outcome) {
        rows.write(note_row(name, &note))?;
    }
    for finding in &outcome.findings {
        let count = finding.count.to_string();
        let platforms = finding.platforms.join(", ");
        for value in &finding.values {
            for place in &value.pages {
                rows.write([
                    finding.level.as_str(),
                    finding.rule,
                    finding.subject,
                    place.page,
                    &finding.is_new_on(place.page).to_string(),
                    &count,
                    finding.title,
                    &platforms,
                    finding.message_for(place.page, value.value).unwrap_or_default(),
                    finding.fix,
                    finding.impact.as_str(),
                    value.value,
                    &outcome.preview_scores.get(place.page).map(u8::to_string).unwrap_or_default(),
                    place.file.as_deref().unwrap_or_default(),
                    value.file.as_deref().unwrap_or_default(),
                    place.linked_from.or(place.listed_in).unwrap_or_default(),
                ])?;
            }
        }
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

fn note_row<'a>(name: &'a str, note: &'a str) -> [&'a str; COLUMNS.len()] {
    let level = if matches!(name, "partial" | "new-rules") { "warning" } else { "note" };
    [level, name, "", "", "", "", note, "", "", "", "", "", "", "", "", ""]
}

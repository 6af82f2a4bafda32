//! CSV: a row for each finding on each page.

use std::io;

use urlmeta_model::csv::Rows;

use super::words;
use crate::outcome::Outcome;

const COLUMNS: [&str; 13] = [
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
];

pub fn render(outcome: &Outcome<'_>) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut rows = Rows::new(&mut bytes)?;
    rows.write(COLUMNS)?;
    if let Some(note) = words::partial(&outcome.summary) {
        rows.write(note_row("partial", note))?;
    }
    if let Some(note) = words::new_rules(&outcome.summary) {
        rows.write(note_row("new-rules", &note))?;
    }
    for finding in &outcome.findings {
        let count = finding.count.to_string();
        let platforms = finding.platforms.join(", ");
        for page in &finding.pages {
            let is_new = finding.new_pages.as_ref().is_none_or(|new| new.binary_search(page).is_ok());
            let example = finding.examples.iter().find(|example| example.page == *page);
            rows.write([
                finding.level.as_str(),
                finding.rule,
                finding.subject,
                page,
                &is_new.to_string(),
                &count,
                &finding.title,
                &platforms,
                example.map_or("", |example| example.message),
                finding.fix,
                finding.impact.as_str(),
                example.map_or("", |example| example.value),
                &outcome.preview_scores.get(page).map(u8::to_string).unwrap_or_default(),
            ])?;
        }
    }
    drop(rows);
    String::from_utf8(bytes).map_err(io::Error::other)
}

fn note_row<'a>(name: &'a str, note: &'a str) -> [&'a str; COLUMNS.len()] {
    ["warning", name, "", "", "", "", note, "", "", "", "", "", ""]
}

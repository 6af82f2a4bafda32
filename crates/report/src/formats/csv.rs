//! CSV: a row for each finding on each page.

use std::io;

use urlmeta_model::csv::Rows;

use super::words;
use crate::outcome::Outcome;

pub fn render(outcome: &Outcome<'_>) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut rows = Rows::new(&mut bytes)?;
    rows.write(["level", "rule", "subject", "page", "new", "count", "title", "platforms", "example", "fix"])?;
    if let Some(note) = words::partial(&outcome.summary) {
        rows.write(["warning", "partial", "", "", "", "", note, "", "", ""])?;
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
            ])?;
        }
    }
    drop(rows);
    String::from_utf8(bytes).map_err(io::Error::other)
}

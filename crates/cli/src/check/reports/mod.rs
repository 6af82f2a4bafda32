//! Writes a check's outcome. Text from a page stays text in every format.

mod html;
mod junit;
mod markdown;
mod text;
mod words;

use std::path::Path;

use anyhow::Result;
use urlmeta_model::csv::Rows;

pub use self::words::verdict;
use super::outcome::Outcome;
use crate::output::json::inert;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Text,
    /// For programs
    Json,
    /// A row for each finding on each page
    Csv,
    /// For a CI system's test view
    Junit,
    /// For a pull request or a job summary
    #[value(alias = "md")]
    Markdown,
    /// One file that opens offline
    Html,
}

impl Format {
    pub fn of_file(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "json" => Self::Json,
            "csv" => Self::Csv,
            "xml" => Self::Junit,
            "md" => Self::Markdown,
            "html" | "htm" => Self::Html,
            _ => Self::Text,
        }
    }

    /// The text format has colour codes.
    pub fn render(self, outcome: &Outcome<'_>) -> Result<String> {
        Ok(match self {
            Self::Text => text::render(outcome),
            Self::Json => inert(&serde_json::to_string_pretty(outcome)?) + "\n",
            Self::Csv => csv(outcome)?,
            Self::Junit => junit::render(outcome),
            Self::Markdown => markdown::render(outcome),
            Self::Html => html::render(outcome),
        })
    }
}

fn csv(outcome: &Outcome<'_>) -> Result<String> {
    let mut bytes = Vec::new();
    let mut rows = Rows::new(&mut bytes)?;
    rows.write(["level", "rule", "subject", "page", "new", "count", "title", "platforms", "example", "fix"])?;
    if let Some(note) = words::partial(&outcome.summary) {
        rows.write(["warning", "partial", "", "", "", "", note, "", "", ""])?;
    }
    for finding in &outcome.findings {
        let (count, platforms) = (finding.count.to_string(), finding.platforms.join(", "));
        for page in &finding.pages {
            let is_new = finding.new_pages.as_ref().is_none_or(|new| new.binary_search(page).is_ok()).to_string();
            let example =
                finding.examples.iter().find(|example| example.page == *page).map_or("", |example| example.message);
            let level = finding.level.as_str();
            rows.write([
                level,
                finding.rule,
                finding.subject,
                page,
                &is_new,
                &count,
                &finding.title,
                &platforms,
                example,
                finding.fix,
            ])?;
        }
    }
    drop(rows);
    Ok(String::from_utf8(bytes)?)
}

//! The `--format` of a check's report.

mod text;

use std::path::Path;

use anyhow::Result;
use urlmeta_report::formats::{csv, html, json, junit, markdown};
use urlmeta_report::outcome::Outcome;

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
    pub fn render(self, outcome: &Outcome<'_>, shows_cosmetic: bool) -> Result<String> {
        Ok(match self {
            Self::Text => text::render(outcome, shows_cosmetic),
            Self::Json => json::render(outcome)?,
            Self::Csv => csv::render(outcome)?,
            Self::Junit => junit::render(outcome),
            Self::Markdown => markdown::render(outcome),
            Self::Html => html::render(outcome),
        })
    }
}

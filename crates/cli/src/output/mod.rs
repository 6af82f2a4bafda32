//! Writes results to standard output as they arrive.

pub mod json;
pub mod sheet;
pub mod style;
mod text;
pub mod todo;
mod verdicts;

use std::io;

use urlmeta_model::{Summary, UrlResult, csv};
use urlmeta_rules::platforms::{self, Platform};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Text,
    /// The API's answer
    Json,
    /// One result a line
    Ndjson,
    /// For spreadsheets
    Csv,
}

/// One format's writer. It gets the results in order, and then their summary.
pub trait Report {
    fn add(&mut self, result: &UrlResult) -> io::Result<()>;

    fn finish(&mut self, _summary: Summary) -> io::Result<()> {
        Ok(())
    }
}

impl Format {
    /// `chosen` is empty for every platform.
    pub fn report(self, chosen: &[&Platform], shows_cosmetic: bool) -> io::Result<Box<dyn Report>> {
        let ids =
            platforms::ALL.iter().map(|platform| platform.id).filter(|id| crate::platforms::is_chosen(chosen, id));
        Ok(match self {
            Self::Text => Box::new(text::Text::new(!chosen.is_empty(), shows_cosmetic)),
            Self::Json => Box::<json::Json>::default(),
            Self::Ndjson => Box::new(json::Lines),
            Self::Csv => Box::new(csv::Writer::with_platforms(io::stdout(), ids.collect())?),
        })
    }
}

impl Report for csv::Writer<io::Stdout> {
    fn add(&mut self, result: &UrlResult) -> io::Result<()> {
        self.write(result)
    }
}

//! Writes results to standard output as they arrive.

pub mod json;
pub mod sheet;
pub mod style;
mod text;
pub mod todo;
mod verdicts;

use std::io;

use urlmeta_model::{PlatformChoice, Summary, UrlResult, csv};
use urlmeta_rules::platforms;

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
    pub fn report(self, chosen: &[PlatformChoice], shows_cosmetic: bool) -> io::Result<Box<dyn Report>> {
        let ids = platforms::chosen(chosen).into_iter().map(|platform| platform.id);
        Ok(match self {
            Self::Text => Box::new(text::Text::new(crate::platforms::names_each(chosen), shows_cosmetic)),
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

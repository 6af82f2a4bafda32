//! Writes results to standard output as they arrive.

mod json;
pub mod style;
mod text;

use std::io;

use urlmeta_model::{Summary, UrlResult, csv};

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

pub trait Report {
    fn add(&mut self, result: &UrlResult) -> io::Result<()>;

    fn finish(&mut self, _summary: Summary) -> io::Result<()> {
        Ok(())
    }
}

impl Format {
    pub fn report(self) -> io::Result<Box<dyn Report>> {
        Ok(match self {
            Self::Text => Box::new(text::Text::new()),
            Self::Json => Box::<json::Json>::default(),
            Self::Ndjson => Box::new(json::Lines),
            Self::Csv => Box::new(csv::Writer::new(io::stdout())?),
        })
    }
}

impl Report for csv::Writer<io::Stdout> {
    fn add(&mut self, result: &UrlResult) -> io::Result<()> {
        self.write(result)
    }
}

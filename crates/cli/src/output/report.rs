//! What each output format does.

use std::io;

use urlmeta_model::{Summary, UrlResult, csv};

/// One format's writer. It gets the results in order, and then their summary.
pub trait Report {
    fn add(&mut self, result: &UrlResult) -> io::Result<()>;

    fn finish(&mut self, _summary: Summary) -> io::Result<()> {
        Ok(())
    }
}

impl Report for csv::Writer<io::Stdout> {
    fn add(&mut self, result: &UrlResult) -> io::Result<()> {
        self.write(result)
    }
}

//! Finds the addresses in a list as people paste or save it.

mod columns;
mod decode;
mod quotes;
mod table;
mod words;

pub use columns::{Column, ColumnError};
pub use decode::{NotText, decode};
use table::Table;
#[doc(hidden)]
pub use words::mistake;

/// The addresses in a list, and everything else that was in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    /// The addresses in order, duplicates included. An entry may still be refused, as `ftp://…` will be.
    pub urls: Vec<String>,
    /// The rest of each line that had more than addresses and punctuation.
    pub skipped: Vec<Skipped>,
}

/// Text that is not an address, such as a header row or the other columns of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// The line's number, counted from 1.
    pub line: usize,
    /// What was skipped on that line.
    pub text: String,
}

/// A list, and how it was read.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Reading {
    pub list: List,
    /// `None` where the text is no table.
    pub column: Option<Column>,
    /// The lines of a table on which a quotation mark opens a cell and never closes it.
    pub unclosed_quotes: Vec<usize>,
}

/// Splits pasted or saved text into addresses. Of a table's columns, the likeliest is read.
pub fn split(text: &str) -> List {
    let text = normalised(text);
    match Table::find(&text) {
        Some(table) => table.read().list,
        None => of_lines(&text),
    }
}

/// As [`split`], but it does not guess between columns. `column` is one's name, or its number from 1.
#[doc(hidden)]
pub fn read(text: &str, column: Option<&str>) -> Result<Reading, ColumnError> {
    let text = normalised(text);
    if let Some(wanted) = column {
        return Ok(Table::with_column(&text, wanted)?.read());
    }
    let Some(table) = Table::find(&text) else { return Ok(Reading { list: of_lines(&text), ..Reading::default() }) };
    match table.candidates() {
        candidates if candidates.len() > 1 => Err(ColumnError::Ambiguous(candidates)),
        _ => Ok(table.read()),
    }
}

fn normalised(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    text.replace(crate::address::is_invisible, "")
}

fn of_lines(text: &str) -> List {
    let mut list = List::default();
    for (index, line) in text.lines().enumerate() {
        list.add_line(index + 1, line);
    }
    list
}

impl List {
    fn add_line(&mut self, line: usize, text: &str) {
        let (urls, others) = words::split(text);
        self.urls.extend(urls);
        self.skip(line, &others.join(" "));
    }

    fn skip(&mut self, line: usize, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.skipped.push(Skipped { line, text: text.trim().to_owned() });
        }
    }
}

//! What is found in a list.

use super::columns::Column;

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
pub struct ListReading {
    pub list: List,
    /// `None` where the text is no table.
    pub column: Option<Column>,
    /// The lines of a table on which a quotation mark opens a cell and never closes it.
    pub unclosed_quotes: Vec<usize>,
}

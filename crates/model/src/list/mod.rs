//! Finds the addresses in a list as people paste or save it.

mod decode;
mod table;
mod words;

pub use decode::{NotText, decode};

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

/// Splits pasted or saved text into addresses.
pub fn split(text: &str) -> List {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let text = text.replace(crate::address::is_invisible, "");
    if let Some(list) = table::read(&text) {
        return list;
    }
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

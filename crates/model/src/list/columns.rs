//! Tells from a column's name and cells how likely it is to hold the pages' addresses.

use std::fmt;

use crate::text::excerpt;

const ADDRESS_WORDS: &str =
    "url urls uri address addresses adresse loc link links permalink permalinks href page pages";
/// These leave a name meaning the page itself.
const PLAIN_WORDS: &str = "full web post article product landing top the";
const HOST_WORDS: &str = "domain domains host hostname origin";
const OTHER_THING_WORDS: &str = "image images img thumbnail thumb photo picture logo icon favicon avatar cover banner \
    video audio media attachment feed referrer referer referring canonical redirect author";
const IMAGE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"];

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ColumnKind {
    /// `URL`, `Permalink`, `Page URL`.
    Pages,
    /// `Old URL`, `Link to share`.
    SomePages,
    Unknown,
    /// `Domain`.
    Hosts,
    /// `Image URL`, `Referrer`.
    OtherThings,
}

impl ColumnKind {
    pub fn from_name(name: &str) -> Self {
        let words = name_words(name);
        let is_in = |list: &str, word: &String| list.split(' ').any(|known| known == word);
        let has = |list: &str| words.iter().any(|word| is_in(list, word));
        if has(OTHER_THING_WORDS) {
            Self::OtherThings
        } else if has(HOST_WORDS) {
            Self::Hosts
        } else if !has(ADDRESS_WORDS) {
            Self::Unknown
        } else if words.iter().all(|word| is_in(ADDRESS_WORDS, word) || is_in(PLAIN_WORDS, word)) {
            Self::Pages
        } else {
            Self::SomePages
        }
    }

    /// A column of image files is that, whatever it is called.
    pub fn from_column(name: &str, cells: &[&str]) -> Self {
        let is_image = |cell: &&&str| {
            let path = cell.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
            IMAGE_ENDINGS.iter().any(|ending| path.ends_with(ending))
        };
        if cells.iter().filter(is_image).count() * 2 > cells.len() { Self::OtherThings } else { Self::from_name(name) }
    }
}

/// In lower case. `imageURL` and `image_url` each have two.
fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if previous.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// One column of a table.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Counted from 1.
    pub number: usize,
    /// Empty where the table has no header.
    pub name: String,
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(formatter, "column {}", self.number),
            name => write!(formatter, "\"{}\" (column {})", excerpt(name, 60), self.number),
        }
    }
}

/// Why it is not known which column to read.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnError {
    /// Any of these could be meant.
    Ambiguous(Vec<Column>),
    /// The one that was asked for is not among these, which are none where the text is no table.
    Missing(Vec<Column>),
}

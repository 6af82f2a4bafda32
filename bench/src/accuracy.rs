//! Scores a tool's authors and dates against the labels.

use std::collections::HashSet;

use serde::Deserialize;

use crate::pages::{Label, Page};

const CONNECTIVES: [&str; 5] = ["and", "und", "et", "y", "e"];

#[derive(Deserialize)]
pub struct Found {
    pub author: String,
    pub date: String,
}

/// `None` without labels. An empty value is neither right nor wrong.
pub fn score(pages: &[Page], found: &[Found]) -> Option<String> {
    let shares = |label_of: fn(&Label) -> &str, value_of: fn(&Found) -> &str, is_same: fn(&str, &str) -> bool| {
        let pairs =
            pages.iter().zip(found).filter_map(|(page, found)| Some((label_of(page.label.as_ref()?), value_of(found))));
        let pairs: Vec<(&str, &str)> = pairs.filter(|(label, _)| !label.is_empty()).collect();
        let share = |is_right: bool| {
            let count =
                pairs.iter().filter(|(label, value)| !value.is_empty() && is_same(label, value) == is_right).count();
            (100 * count + pairs.len() / 2).checked_div(pairs.len())
        };
        Some(format!("{}% right, {}% wrong", share(true)?, share(false)?))
    };
    let author = shares(|label| &label.author, |found| &found.author, |label, value| words(label) == words(value))?;
    let date = shares(|label| &label.date, |found| &found.date, |label, value| value.starts_with(label))?;
    Some(format!("author {author}; date {date}"))
}

fn words(names: &str) -> HashSet<String> {
    let words = names.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !CONNECTIVES.contains(&word.as_str())).collect()
}

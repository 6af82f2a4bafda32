//! Scores a tool's authors and dates against the labels.

use std::collections::HashSet;

use serde::Deserialize;
use url::Url;
use urlmeta_core::internals;

use crate::pages::{Label, Page};
use crate::table::Table;

const CONNECTIVES: [&str; 5] = ["and", "und", "et", "y", "e"];

#[derive(Deserialize)]
pub struct Found {
    pub author: String,
    pub date: String,
}

/// Whether the page is on one of the third of all sites that no rule may be tuned on.
fn is_set_aside(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let mut checksum = flate2::Crc::new();
    checksum.update(host.strip_prefix("www.").unwrap_or(host).as_bytes());
    checksum.sum().is_multiple_of(3)
}

/// What urlmeta finds on each page.
pub fn read(pages: &[Page]) -> Vec<Found> {
    let read = pages.iter().map(|page| internals::read(&page.body, &page.url, false).metadata);
    read.map(|fields| Found { author: fields.author, date: fields.published_at }).collect()
}

pub fn measure(pages: &[Page], table: &Table) {
    let found = read(pages);
    for (name, wants_set_aside) in [("Pages set aside", true), ("Pages for tuning", false)] {
        if let Some(score) = score_of_part(pages, &found, wants_set_aside) {
            let count = pages.iter().filter(|page| is_set_aside(&page.url) == wants_set_aside).count();
            table.fact(&format!("{name} ({count})"), score);
        }
    }
}

/// On the pages that are set aside. `None` without labels.
pub fn score(pages: &[Page], found: &[Found]) -> Option<String> {
    score_of_part(pages, found, true)
}

/// An empty value is neither right nor wrong.
fn score_of_part(pages: &[Page], found: &[Found], wants_set_aside: bool) -> Option<String> {
    let shares = |label_of: fn(&Label) -> &str, value_of: fn(&Found) -> &str, is_same: fn(&str, &str) -> bool| {
        let part = pages.iter().zip(found).filter(|(page, _)| is_set_aside(&page.url) == wants_set_aside);
        let pairs = part.filter_map(|(page, found)| Some((label_of(page.label.as_ref()?), value_of(found))));
        let pairs: Vec<(&str, &str)> = pairs.filter(|(label, _)| !label.is_empty()).collect();
        let share = |is_right: bool| {
            let count =
                pairs.iter().filter(|(label, value)| !value.is_empty() && is_same(label, value) == is_right).count();
            (100 * count + pairs.len() / 2).checked_div(pairs.len())
        };
        Some(format!("{}% right, {}% wrong of {}", share(true)?, share(false)?, pairs.len()))
    };
    let author = shares(|label| &label.author, |found| &found.author, |label, value| words(label) == words(value))?;
    let date = shares(|label| &label.date, |found| &found.date, |label, value| value.starts_with(label))?;
    Some(format!("author {author}; date {date}"))
}

fn words(names: &str) -> HashSet<String> {
    let words = names.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !CONNECTIVES.contains(&word.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use super::is_set_aside;

    #[test]
    fn a_third_of_sites_is_set_aside_with_all_their_pages() {
        let is_aside = |address: String| is_set_aside(&address.parse().unwrap());
        let aside: Vec<u32> = (0..900).filter(|site| is_aside(format!("https://site{site}.example/"))).collect();
        assert!((270..330).contains(&aside.len()), "{}", aside.len());
        assert!(aside.iter().all(|site| is_aside(format!("http://www.site{site}.example/other"))));
    }
}

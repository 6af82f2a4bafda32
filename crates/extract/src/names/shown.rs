//! Picks names out of visible text, where most words are not names.

use super::words::{
    is_interface_word, is_name_word, is_particle, is_person, split_at_connectives, without_job, without_lead_in,
};
use crate::dates;

/// The people named at the start of a byline, which may go on with a date, a job or a place.
pub(crate) fn leading_people(text: &str) -> Vec<String> {
    let text = dates::find_all(text, dates::Order::DayFirst).next().map_or(text, |(_, range)| &text[..range.start]);
    // The word before a colon labels something else.
    let text = text.split_once(':').map_or(text, |(before, _)| before.rsplit_once(' ').map_or("", |(rest, _)| rest));
    let text = text.split(['|', '·', '•', '(', '–', '—']).next().unwrap_or_default();
    let parts = text.split([',', ';', '/']).flat_map(split_at_connectives);
    let mut people = Vec::new();
    for part in parts.filter(|part| !part.trim().is_empty()) {
        let words: Vec<&str> = part.split_whitespace().collect();
        let mut length = words.iter().take_while(|word| is_name_word(word) || is_particle(word)).count();
        while length > 0 && is_particle(words[length - 1]) {
            length -= 1;
        }
        match without_job(&words[..length].join(" ")).filter(|name| is_person(name)) {
            Some(name) => people.push(name.trim_end_matches('.').to_owned()),
            None => break,
        }
        if length < words.len() {
            break;
        }
    }
    people
}

/// A one-word name at the start of `text`, where nothing or only a date follows it.
pub(crate) fn pen_name(text: &str) -> Option<String> {
    let mut words = text.split([' ', ',']);
    let name = words
        .next()
        .filter(|name| name.starts_with(char::is_alphabetic) && name.len() > 2 && !is_interface_word(name))?;
    let ends_there = words
        .next()
        .is_none_or(|next| !next.starts_with(char::is_alphabetic) || ["on", "am", "in", "le", "el"].contains(&next));
    ends_there.then(|| name.to_owned())
}

/// Whether a link's text is a name, and not "About the author" or "View all posts".
pub(crate) fn could_be_one(text: &str) -> bool {
    let name = without_lead_in(text).unwrap_or(text);
    let is_short = name.split(' ').count() <= 3 && !name.split(' ').any(is_interface_word);
    name.contains(char::is_alphabetic) && (is_short || is_person(name))
}

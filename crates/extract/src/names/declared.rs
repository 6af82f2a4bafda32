//! Cleans the authors that a page declares.

use super::words::{is_person, names_a_job, split_at_connectives, without_job, without_lead_in};
use crate::text;

/// Values that templates print where there is no author.
const PLACEHOLDERS: [&str; 7] = ["undefined", "null", "none", "unknown", "n/a", "array", "[object object]"];
const MAX_ENTRY_BYTES: usize = 1000;
const MAX_NAMES: usize = 50;

/// The names in declared values, joined by `, `. An organisation or a pen name is as good as a person.
pub(crate) fn declared(entries: &[String]) -> String {
    let mut names: Vec<String> = Vec::new();
    for entry in entries.iter().filter(|entry| entry.len() <= MAX_ENTRY_BYTES) {
        let entry = without_addresses(&text::one_line(entry));
        // Before a single word, a capitalised Von or Par is part of the name.
        let starts_a_name =
            ["Von ", "Par ", "Por "].iter().any(|word| entry.starts_with(word)) && entry.split(' ').count() == 2;
        let mut found = split(if starts_a_name { &entry } else { without_lead_in(&entry).unwrap_or(&entry) });
        // In a list joined by commas, "Family, Given" would read as two people.
        if let [family, given] = found.as_slice()
            && entries.len() > 1
            && !family.contains(' ')
            && entry == format!("{family}, {given}")
        {
            found = vec![format!("{given} {family}")];
        }
        for name in found {
            if names.len() < MAX_NAMES && !names.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                names.push(name);
            }
        }
    }
    names.join(", ")
}

fn split(entry: &str) -> Vec<String> {
    let entry = entry.split(" | ").next().unwrap_or_default();
    let parts = entry.split([',', ';']).flat_map(|part| {
        // "Salt and Slate" is one name, and "Example Desk and Sample Studio" two.
        let people = split_at_connectives(part);
        let people: Vec<&str> = people.into_iter().filter(|person| !person.trim().is_empty()).collect();
        if people.iter().all(|person| is_person(person)) { people } else { vec![part] }
    });
    let parts = parts.map(|part| {
        let halves = [" - ", " – ", " — "].iter().find_map(|dash| part.split_once(dash));
        halves.filter(|(_, job)| names_a_job(job)).map_or(part, |(name, _)| name)
    });
    let names = parts.enumerate().filter_map(|(index, part)| {
        let part = part.trim_matches([' ', '-', '–', ':', '|']);
        if index > 0 && names_a_job(part) { None } else { without_job(part) }
    });
    names
        .filter(|name| name.contains(char::is_alphabetic) && !PLACEHOLDERS.contains(&name.to_lowercase().as_str()))
        .collect()
}

/// Drops web and mail addresses, handles and remarks in brackets. In RSS's `address (Name)`, the remark is the name.
fn without_addresses(entry: &str) -> String {
    let is_address = |word: &&str| {
        word.contains('@')
            || word.contains("://")
            || word.starts_with("www.")
            || word.contains(".com/")
            || word.len() > 1 && word.starts_with(['/', '#'])
    };
    let kept = entry.split(' ').filter(|word| !is_address(word)).collect::<Vec<_>>().join(" ");
    let outside: String = kept
        .split('(')
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(')').map_or("", |(_, after)| after) })
        .collect();
    text::one_line(if outside.trim().is_empty() { kept.trim_matches(['(', ')']) } else { &outside })
}

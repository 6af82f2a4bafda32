//! Cleans the authors that a page declares.

use super::cjk;
use super::credits::without_lead_in;
use super::publisher::{Publisher, is_impersonal};
use super::shown::{is_person, people};
use super::tokens::tokens;
use super::words::{self, WordKind};
use crate::{scan, text};

/// Values that templates print where there is no author.
const PLACEHOLDERS: [&str; 7] = ["undefined", "null", "none", "unknown", "n/a", "array", "[object object]"];
const MAX_ENTRY_BYTES: usize = 1000;
/// Of all the entries.
const MAX_BYTES: usize = 3000;
const MAX_NAMES: usize = 50;
/// A longer text is no name with something attached.
const MAX_WORDS: usize = 12;

/// The names in declared values. An organisation or a pen name counts, but not the site's own name beside a person's.
/// `language` is the page's, without its region.
pub(crate) fn declared(entries: &[String], publisher: &Publisher, language: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut room = MAX_BYTES;
    for entry in entries.iter().filter(|entry| entry.len() <= MAX_ENTRY_BYTES).take(MAX_NAMES) {
        let Some(left) = room.checked_sub(entry.len()) else { break };
        room = left;
        // A template may print the byline's link where its text belongs.
        let entry = if entry.contains("</a>") { scan::without_markup(entry) } else { text::one_line(entry) };
        let entry = without_addresses(&without_list_syntax(entry));
        let mut found = split(without_by(&entry, language), publisher);
        // "Staff Reporter" is all that some pages say.
        if found.is_empty() && entries.len() == 1 && names_a_job(&entry) {
            found.push(entry.clone());
        }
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
    let is_site = |name: &String| publisher.is_in(name) && (is_impersonal(name) || !is_person(name));
    if names.len() > 1 && names.iter().any(|name| is_person(name) && !is_site(name)) {
        names.retain(|name| !is_site(name));
    }
    names
}

/// A template may print a list as its programming language does: `['Ida Marsh', 'Tom Reed']`.
fn without_list_syntax(entry: String) -> String {
    let Some(items) = entry.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else { return entry };
    if !items.starts_with(['\'', '"']) {
        return entry;
    }
    items.split(',').map(|item| item.trim_matches([' ', '\'', '"'])).collect::<Vec<_>>().join(", ")
}

fn without_by<'a>(entry: &'a str, language: &str) -> &'a str {
    let (first, rest) = entry.split_once(' ').unwrap_or((entry, ""));
    // Before a single word, a capitalised Von, Par or Di is part of the name.
    let is_full_name = rest.contains(' ');
    match without_lead_in(entry) {
        Some(_) if ["Von", "Par", "Por"].contains(&first) && !is_full_name => entry,
        Some(names) => names,
        None if words::means_by(first, language) && !people(&tokens(rest)).0.is_empty() => rest,
        None => entry,
    }
}

fn split(entry: &str, publisher: &Publisher) -> Vec<String> {
    let entry = entry.split(" | ").next().unwrap_or_default();
    let mut names = Vec::new();
    let mut is_past_site = false;
    // The semicolon of a character reference that was escaped twice ends no name.
    let is_escaped = text::leftover_entity(entry).is_some();
    let is_separator = |c: char| matches!(c, ',' | '、' | '，' | '،') || c == ';' && !is_escaped;
    for part in entry.split(is_separator).take(MAX_NAMES) {
        let part = without_appendix(part.trim_matches([' ', '-', '–', ':', '|']), publisher);
        if !names.is_empty() && credits_another(part) {
            break;
        }
        let follows_person = names.last().is_some_and(|name: &String| is_person(name));
        // The site's address may follow its name.
        is_past_site |= follows_person && publisher.is(part);
        if is_past_site && (publisher.is(part) || !is_person(part)) {
            continue;
        }
        // "Salt and Slate" is one name, and "Ida Marsh and Tom Reed" two.
        let tokens = tokens(part);
        let start = usize::from(!names.is_empty() && tokens.first().is_some_and(|first| first.is_and()));
        // "Ida Marsh in Kyiv" says where she reports from.
        let has_place = tokens.iter().any(|token| token.text == "in") && !is_impersonal(part);
        match people(&tokens[start..]) {
            (found, length) if (start + found.len() > 1 || has_place) && start + length == tokens.len() => {
                names.extend(found)
            }
            _ if cjk::is_in(part) => names.extend(cjk::in_declaration(part)),
            _ if !names.is_empty() && names_a_job(part) => {}
            _ => names.extend(without_job(part)),
        }
    }
    names.retain(|name| name.contains(char::is_alphabetic) && !PLACEHOLDERS.contains(&name.to_lowercase().as_str()));
    names
}

/// Drops the job or the site from "Ida Marsh - Editor", "Ida Marsh / Quay Times" and "Ida Marsh for the Quay Times".
fn without_appendix<'a>(part: &'a str, publisher: &Publisher) -> &'a str {
    let halves = [" - ", " – ", " — ", "/", " · ", " • "].iter().find_map(|mark| part.split_once(mark));
    if let Some((name, rest)) = halves
        && (names_a_job(rest)
            || credits_another(rest)
            || are_people(name) && publisher.is_in(rest) && !publisher.is_in(name))
    {
        return name.trim_end();
    }
    let mut spaces = part.match_indices(' ').take(MAX_WORDS).skip(1);
    let name = spaces.find_map(|(space, _)| {
        let (name, rest) = (&part[..space], &part[space + 1..]);
        let (word, after) = rest.split_once(' ').unwrap_or_default();
        let is_linked = word.eq_ignore_ascii_case("of") || words::kind(word).contains(WordKind::AFTER_NAME);
        let is_site = publisher.is(rest) || is_linked && publisher.is_in(after);
        (is_site && are_people(name) && !is_impersonal(name)).then_some(name)
    });
    name.unwrap_or(part)
}

fn are_people(text: &str) -> bool {
    let tokens = tokens(text);
    cjk::is_name(text) || !tokens.is_empty() && people(&tokens).1 == tokens.len()
}

/// As in "Photo: Tom Reed".
fn credits_another(text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| words::kind(label.trim()).contains(WordKind::OTHER_CREDIT))
}

pub(crate) fn names_a_job(text: &str) -> bool {
    text.split(' ').any(|word| words::kind(word).contains(WordKind::JOB))
        || text.trim().to_lowercase().starts_with("head of ")
}

/// `None` where there is a job and no name.
fn without_job(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let first = |words: &[&str], kind: WordKind| words.iter().position(|word| words::kind(word).contains(kind));
    let Some(job) = first(&words, WordKind::JOB) else { return Some(text.to_owned()) };
    match first(&words[..job], WordKind::JOB_START).unwrap_or(job) {
        0 => Some(words[job + 1..].join(" ")).filter(|name| is_person(name)),
        end => {
            // "Harbour Trade News Correspondent" is a desk's whole name.
            let name = Some(words[..end].join(" ")).filter(|name| is_person(name));
            name.filter(|name| end < job || !is_impersonal(name)).or_else(|| Some(text.to_owned()))
        }
    }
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

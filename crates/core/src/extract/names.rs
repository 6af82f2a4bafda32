//! Reduces what a page says about its authors to their names.

use super::{dates, text};

/// What introduces an author, longest first.
const LEAD_INS: &[&str] = &[
    "ein beitrag von",
    "beitrag von",
    "interview:",
    "ein artikel von",
    "ein kommentar von",
    "ein interview von",
    "veröffentlicht von",
    "geschrieben von",
    "verfasst von",
    "erstellt von",
    "gastbeitrag von",
    "text von",
    "published by",
    "submitted by",
    "written by",
    "posted by",
    "story by",
    "words by",
    "text by",
    "publié par",
    "écrit par",
    "escrito por",
    "author:",
    "authors:",
    "autorin:",
    "autor:",
    "autoren:",
    "auteur:",
    "redaktion:",
    "text:",
    "by",
    "von",
    "par",
    "por",
];
const AUTHOR_LABELS: [&str; 6] = ["author", "authors", "autor", "autorin", "autoren", "auteur"];
const JOB_WORDS: [&str; 28] = [
    "editor",
    "editor-in-chief",
    "reporter",
    "correspondent",
    "writer",
    "contributor",
    "columnist",
    "journalist",
    "producer",
    "analyst",
    "director",
    "manager",
    "founder",
    "co-founder",
    "ceo",
    "cto",
    "engineer",
    "professor",
    "redakteur",
    "redakteurin",
    "korrespondent",
    "korrespondentin",
    "reporterin",
    "journalistin",
    "journaliste",
    "correspondant",
    "periodista",
    "phd",
];
/// Words before a job word that are part of the job.
const JOB_PREFIXES: [&str; 9] =
    ["senior", "staff", "chief", "contributing", "associate", "deputy", "managing", "political", "news"];
const CONNECTIVES: [&str; 6] = [" and ", " und ", " et ", " y ", " & ", " / "];
const PARTICLES: [&str; 16] =
    ["von", "van", "de", "der", "den", "del", "della", "da", "di", "du", "la", "le", "ten", "zu", "bin", "al"];
/// Words of the links and labels around a byline, which are capitalised like names.
const INTERFACE_WORDS: &str = "about all articles author authors comments contact email follow more posted posts profile \
    published read share subscribe the updated view alle artikel autor autoren autorin beiträge folgen kommentare \
    kontakt mehr profil teilen über veröffentlicht aktualisiert zum zur auteur publié tous";
/// Values that templates print where there is no author.
const PLACEHOLDERS: [&str; 7] = ["undefined", "null", "none", "unknown", "n/a", "array", "[object object]"];
const MAX_ENTRY_BYTES: usize = 1000;
const MAX_NAMES: usize = 50;

/// The names in declared values, joined by `, `. An organisation or a pen name is as good as a person.
pub(super) fn declared(entries: &[String]) -> String {
    let mut names: Vec<String> = Vec::new();
    for entry in entries.iter().filter(|entry| entry.len() <= MAX_ENTRY_BYTES) {
        let entry = without_addresses(&text::one_line(entry));
        // Before a single word, a capitalised Von or Par is part of the name.
        let starts_a_name =
            ["Von ", "Par ", "Por "].iter().any(|word| entry.starts_with(word)) && entry.split(' ').count() == 2;
        let mut found = split(without_lead_in(&entry).filter(|_| !starts_a_name).unwrap_or(&entry));
        // In a list joined by commas, "Doe, Jane" would read as two people.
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

/// `text` after "By", "Geschrieben von" and the like.
pub(super) fn without_lead_in(text: &str) -> Option<&str> {
    after_any(text, LEAD_INS)
}

/// As [`without_lead_in`], and after a bare "Author" too, which only a byline's markup shows to be a label.
pub(super) fn without_label(text: &str) -> Option<&str> {
    without_lead_in(text).or_else(|| after_any(text, &AUTHOR_LABELS)).or_else(|| after_any(text, &["de", "di", "door"]))
}

pub(super) fn is_author_label(text: &str) -> bool {
    after_any(text, &AUTHOR_LABELS).is_some()
}

fn after_any<'a>(text: &'a str, lead_ins: &[&str]) -> Option<&'a str> {
    lead_ins.iter().find_map(|lead_in| {
        let (start, rest) = text.split_at_checked(lead_in.len())?;
        let is_whole_word = lead_in.ends_with(':') || rest.is_empty() || rest.starts_with([' ', ':']);
        (is_whole_word && start.chars().flat_map(char::to_lowercase).eq(lead_in.chars()))
            .then(|| rest.trim_start_matches([' ', ':']))
    })
}

/// The people named at the start of a byline, which may go on with a date, a job or a place.
pub(super) fn leading_people(text: &str) -> Vec<String> {
    let text = dates::find_all(text, dates::Order::DayFirst).next().map_or(text, |(_, range)| &text[..range.start]);
    // The word before a colon labels something else.
    let text = text.split_once(':').map_or(text, |(before, _)| before.rsplit_once(' ').map_or("", |(rest, _)| rest));
    let text = text.split(['|', '·', '•', '(', '–', '—']).next().unwrap_or_default();
    let parts = text.split([',', ';', '/']).flat_map(split_at_connectives);
    let mut people = Vec::new();
    for part in parts.filter(|part| !part.trim().is_empty()) {
        let words: Vec<&str> = part.split_whitespace().collect();
        let mut length = words.iter().take_while(|word| is_name_word(word) || PARTICLES.contains(word)).count();
        while length > 0 && PARTICLES.contains(&words[length - 1]) {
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

/// Two to four capitalised words, perhaps with particles between them.
pub(super) fn is_person(name: &str) -> bool {
    let words: Vec<&str> = name.split_whitespace().filter(|word| !PARTICLES.contains(word)).collect();
    (2..=4).contains(&words.len()) && words.iter().all(|word| is_name_word(word))
}

/// A one-word name at the start of `text`, where nothing or only a date follows it.
pub(super) fn pen_name(text: &str) -> Option<String> {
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
pub(super) fn could_be_one(text: &str) -> bool {
    let name = without_lead_in(text).unwrap_or(text);
    let is_short = name.split(' ').count() <= 3 && !name.split(' ').any(is_interface_word);
    name.contains(char::is_alphabetic) && (is_short || is_person(name))
}

fn is_interface_word(word: &str) -> bool {
    let word = word.to_lowercase();
    INTERFACE_WORDS.split(' ').any(|known| known == word)
}

fn is_name_word(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && !is_interface_word(word)
        && word.chars().all(|c| c.is_alphabetic() || "-.'’".contains(c))
}

fn split(entry: &str) -> Vec<String> {
    let entry = entry.split(" | ").next().unwrap_or_default();
    let parts = entry.split([',', ';']).flat_map(|part| {
        // "Salt and Slate" is one name, and "Ann Lee and Bo Park" two.
        let people = split_at_connectives(part);
        let people: Vec<&str> = people.into_iter().filter(|person| !person.trim().is_empty()).collect();
        if people.iter().all(|person| is_person(person)) { people } else { vec![part] }
    });
    let parts = parts.flat_map(|part| {
        let halves = [" - ", " – ", " — "].iter().find_map(|dash| part.split_once(dash));
        halves.filter(|(_, job)| job.split(' ').any(is_job_word)).map_or(Some(part), |(name, _)| Some(name))
    });
    let names = parts.enumerate().filter_map(|(index, part)| {
        let part = part.trim_matches([' ', '-', '–', ':', '|']);
        if index > 0 && part.split(' ').any(is_job_word) { None } else { without_job(part) }
    });
    names
        .filter(|name| name.contains(char::is_alphabetic) && !PLACEHOLDERS.contains(&name.to_lowercase().as_str()))
        .collect()
}

fn split_at_connectives(text: &str) -> Vec<&str> {
    CONNECTIVES
        .iter()
        .fold(vec![text], |parts, connective| parts.into_iter().flat_map(|part| part.split(connective)).collect())
}

fn is_job_word(word: &str) -> bool {
    JOB_WORDS.contains(&word.replace('.', "").to_lowercase().as_str())
}

/// `None` where there is a job and no name.
fn without_job(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let Some(job) = words.iter().position(|word| is_job_word(word)) else { return Some(text.to_owned()) };
    let name = words[..job].iter().rposition(|word| !JOB_PREFIXES.contains(&word.to_lowercase().as_str()));
    match name.map(|last| words[..=last].join(" ")) {
        Some(name) if is_person(&name) => Some(name),
        Some(_) => Some(text.to_owned()),
        None => Some(words[job + 1..].join(" ")).filter(|name| is_person(name)),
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

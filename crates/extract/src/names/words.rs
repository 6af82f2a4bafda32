//! The words around and within authors' names.

use std::sync::LazyLock;

type Words = LazyLock<Vec<&'static str>>;

/// What introduces an author.
static LEAD_INS: Words = LazyLock::new(|| {
    "by|von|par|por|written by|posted by|published by|submitted by|story by|words by|text by|\
    beitrag von|ein beitrag von|gastbeitrag von|ein artikel von|ein kommentar von|ein interview von|text von|\
    veröffentlicht von|geschrieben von|verfasst von|erstellt von|publié par|écrit par|escrito por|\
    author:|authors:|autor:|autorin:|autoren:|auteur:|interview:|redaktion:|text:"
        .split('|')
        .collect()
});
static AUTHOR_LABELS: Words = LazyLock::new(|| "author|authors|autor|autorin|autoren|auteur".split('|').collect());
static JOB_WORDS: Words = LazyLock::new(|| {
    "editor editor-in-chief reporter correspondent writer contributor columnist journalist producer \
    analyst director manager founder co-founder ceo cto vp president officer engineer developer designer consultant \
    specialist strategist professor phd redakteur redakteurin korrespondent korrespondentin reporterin journalistin \
    journaliste correspondant periodista"
        .split(' ')
        .collect()
});
/// Words that start a job's title.
static JOB_PREFIXES: Words =
    LazyLock::new(|| "senior staff chief contributing associate deputy managing political news".split(' ').collect());
static PARTICLES: Words =
    LazyLock::new(|| "von van de der den del della da di du la le ten zu bin al".split(' ').collect());
/// Words of the links and labels around a byline, which are capitalised like names.
static INTERFACE_WORDS: Words = LazyLock::new(|| {
    "about all articles author authors comments contact email follow more posted posts \
    profile published read share subscribe the updated view alle artikel autor autoren autorin beiträge folgen \
    kommentare kontakt mehr profil teilen über veröffentlicht aktualisiert zum zur auteur publié tous"
        .split(' ')
        .collect()
});
const CONNECTIVES: [&str; 6] = [" and ", " und ", " et ", " y ", " & ", " / "];

/// `text` after "By", "Geschrieben von" and the like.
pub(crate) fn without_lead_in(text: &str) -> Option<&str> {
    after_any(text, &LEAD_INS)
}

/// As [`without_lead_in`], and after a bare "Author" too, which only a byline's markup shows to be a label.
pub(crate) fn without_label(text: &str) -> Option<&str> {
    without_lead_in(text).or_else(|| after_any(text, &AUTHOR_LABELS)).or_else(|| after_any(text, &["de", "di", "door"]))
}

pub(crate) fn is_author_label(text: &str) -> bool {
    after_any(text, &AUTHOR_LABELS).is_some()
}

/// Two to four capitalised words, perhaps with particles between them.
pub(super) fn is_person(name: &str) -> bool {
    let words: Vec<&str> = name.split_whitespace().filter(|word| !is_particle(word)).collect();
    (2..=4).contains(&words.len()) && words.iter().all(|word| is_name_word(word))
}

pub(super) fn is_name_word(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && !is_interface_word(word)
        && word.chars().all(|c| c.is_alphabetic() || "-.'’".contains(c))
}

pub(super) fn split_at_connectives(text: &str) -> Vec<&str> {
    CONNECTIVES
        .iter()
        .fold(vec![text], |parts, connective| parts.into_iter().flat_map(|part| part.split(connective)).collect())
}

pub(super) fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word)
}

pub(super) fn is_interface_word(word: &str) -> bool {
    is_among(word, &INTERFACE_WORDS)
}

pub(super) fn names_a_job(text: &str) -> bool {
    text.split(' ').any(|word| is_among(word, &JOB_WORDS)) || text.to_lowercase().starts_with("head of ")
}

/// `None` where there is a job and no name.
pub(super) fn without_job(text: &str) -> Option<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let Some(job) = words.iter().position(|word| is_among(word, &JOB_WORDS)) else { return Some(text.to_owned()) };
    match words[..job].iter().position(|word| is_among(word, &JOB_PREFIXES)).unwrap_or(job) {
        0 => Some(words[job + 1..].join(" ")).filter(|name| is_person(name)),
        end => Some(words[..end].join(" ")).filter(|name| is_person(name)).or_else(|| Some(text.to_owned())),
    }
}

fn is_among(word: &str, known: &[&str]) -> bool {
    let word = word.replace('.', "").to_lowercase();
    known.contains(&word.as_str())
}

fn after_any<'a>(text: &'a str, lead_ins: &[&str]) -> Option<&'a str> {
    let initial = text.chars().next()?.to_lowercase().next()?;
    lead_ins.iter().filter(|lead_in| lead_in.starts_with(initial)).find_map(|lead_in| {
        let (start, rest) = text.split_at_checked(lead_in.len())?;
        let is_whole_word = lead_in.ends_with(':') || rest.is_empty() || rest.starts_with([' ', ':']);
        (is_whole_word && start.chars().flat_map(char::to_lowercase).eq(lead_in.chars()))
            .then(|| rest.trim_start_matches([' ', ':']))
    })
}

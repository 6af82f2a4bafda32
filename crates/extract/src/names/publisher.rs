//! Tells a person's name from the site's own, a desk's or an account's.

use super::cjk;
use super::shown::is_person;
use super::words::{self, WordKind};

const MAX_NAMES: usize = 12;
/// Of one name; the work on a pair of names grows with the square of this.
const MAX_WORDS: usize = 8;
/// Anything shorter is in too many names by chance.
const MIN_BYTES: usize = 3;

/// What a site calls itself.
pub(crate) struct Publisher {
    /// The folded words of each name.
    names: Vec<Vec<String>>,
}

impl Publisher {
    pub fn new(site_names: &[String], host: &str) -> Self {
        // A motto often follows the name.
        let names = site_names.iter().filter_map(|name| name.split(" - ").next()?.split(['|', '–', ':']).next());
        let labels = host.rsplit('.').skip(1).filter(|label| !["www", "com", "org", "net"].contains(label));
        Self { names: names.chain(labels).take(MAX_NAMES).map(folded_words).collect() }
    }

    /// Whether `name` is one of the site's names, holds one, or is a part of one.
    pub fn is_in(&self, name: &str) -> bool {
        let words = folded_words(name);
        self.names.iter().any(|own| has_run(&words, &own.concat()) || has_run(own, &words.concat()))
    }

    /// Whether `name` is one of the site's names, perhaps after "The".
    pub fn is(&self, name: &str) -> bool {
        let name = folded(name);
        let name = name.trim_start_matches("the");
        name.len() >= MIN_BYTES && self.names.iter().any(|own| own.concat().trim_start_matches("the") == name)
    }
}

/// Whether `name` is a domain, or has a word such as "Ltd", "News", "Staff" or "Admin".
pub(crate) fn is_impersonal(name: &str) -> bool {
    let is_domain = |word: &str| {
        word.rsplit_once('.').is_some_and(|(stem, ending)| {
            stem.len() > 1 && (2..=3).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
        })
    };
    let impersonal = WordKind::ORGANISATION | WordKind::ACCOUNT | WordKind::JOB;
    name.split([' ', '-', '/']).any(|word| is_domain(word) || words::kind(word).intersects(impersonal))
        || name.ends_with("e. V.")
        || cjk::is_organisation(name)
}

/// Whether `name` is a news agency's, which writes the articles that it signs.
pub(crate) fn is_agency(name: &str) -> bool {
    name.split([' ', '/']).any(|word| words::kind(word).contains(WordKind::AGENCY))
}

/// Whether the two have a word in common, as two spellings of one name do.
pub(crate) fn share_a_word(one: &str, other: &str) -> bool {
    let words = folded_words(one);
    folded_words(other).iter().any(|word| words.contains(word))
}

/// Whether `name` is one word, such as a login name, a slug or initials.
pub(crate) fn is_handle(name: &str) -> bool {
    !name.contains(' ') && !cjk::is_in(name)
}

/// Whether `handle` is made from the full name `name`, as `ida-marsh`, `imarsh` and `ida` are from Ida Marsh.
pub(crate) fn is_handle_of(handle: &str, name: &str) -> bool {
    let letters = folded(handle);
    let is_in_handle = |word: &String| word.len() >= MIN_BYTES && letters.contains(word);
    is_handle(handle) && is_person(name) && folded_words(name).iter().any(is_in_handle)
}

/// The letters and digits in lower case, with the usual Latin accents dropped as a domain or a slug drops them.
fn folded(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    let plain = letters.map(|c| match c {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' | 'ø' => 'o',
        'ù'..='ü' => 'u',
        other => other,
    });
    plain.collect()
}

fn folded_words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(MAX_WORDS).map(folded).collect()
}

/// Whether some neighbours among `words` spell `whole`.
fn has_run(words: &[String], whole: &str) -> bool {
    let spells_it = |start: usize| {
        let mut rest = whole;
        for word in &words[start..] {
            match rest.strip_prefix(word.as_str()) {
                Some("") => return true,
                Some(after) => rest = after,
                None => break,
            }
        }
        false
    };
    whole.len() >= MIN_BYTES && (0..words.len()).any(spells_it)
}

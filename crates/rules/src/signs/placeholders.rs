//! Tells a placeholder that was left in a value from a page that is about one.

use std::cell::OnceCell;

use percent_encoding::percent_decode_str;
use urlmeta_model::text::cut;

use super::{has_one_of, is_one_of, variables, words};

/// What languages print for no value. They are ordinary words too, so they count only where they stand alone.
const EMPTY_WORDS: [&str; 11] =
    ["undefined", "null", "NULL", "NaN", "None", "nil", "Array", "(null)", "false", "[]", "{}"];
/// Those that mean nothing else in an address, or after a label.
const PLAINLY_EMPTY_WORDS: [&str; 4] = ["undefined", "null", "NaN", "None"];
/// No sentence about `undefined` or `NaN` has these.
const EMPTY_PHRASES: [&str; 13] = [
    "undefined undefined",
    "undefined, undefined",
    "undefined's",
    "undefined’s",
    "@undefined",
    "$undefined",
    "by undefined",
    "Welcome to undefined",
    "null null",
    "$NaN",
    "€NaN",
    "NaN%",
    "NaN min",
];
/// A name comes after these. As an adjective, `undefined` is followed by its noun, and not by one of the second list.
const BEFORE_A_NAME: &str = "hello hi hey welcome dear buy shop order book join meet follow watch visit discover explore \
    from at with in on near for about";
const AFTER_A_NAME: &str = "online now today on at in for and with from near";
/// A number comes before these.
const COUNTED: &str = "results items products reviews followers views comments posts stars days hours years";
const SEPARATORS: [&str; 11] = ["|", "-", "–", "—", "·", "•", "::", "»", "›", "/", "~"];
const LANGUAGES: &str = "javascript js typescript json node vue angular angularjs react svelte jinja jinja2 django \
    liquid handlebars mustache twig hugo jekyll php python ruby rails bash golang java kotlin rust lua sql mysql \
    postgresql pandas numpy ejs erb mdn ansible terraform helm yoast drupal";
/// Words with which a title speaks of a placeholder.
const TALK: &str = "template templates templating variable variables syntax placeholder placeholders string strings \
    interpolation literal literals expression expressions error errors bug debug debugging fix fixing mean means why \
    escape escaping render renders prints printf returns shows showing seeing getting instead explained understanding \
    using vs braces";
const REFERENCE_WORDS: &str = "reference docs documentation manual glossary";
/// Parameters whose text an image service draws.
const TEXT_PARAMETERS: &str = "title text name heading subtitle description author";
const MAX_ADDRESS_CHARS: usize = 2000;
const MAX_PARAMETERS: usize = 3;
/// Of each text that shows what the page is about.
const MAX_CONTEXT_CHARS: usize = 300;

/// What else the page says, which shows whether it is about programming.
pub(crate) struct Context<'a> {
    /// Its titles and descriptions.
    texts: Vec<&'a str>,
    /// Its own address, percent-decoded.
    address: String,
    names_a_language: OnceCell<bool>,
}

fn decoded(address: &str) -> String {
    percent_decode_str(cut(address, MAX_ADDRESS_CHARS)).decode_utf8_lossy().into_owned()
}

/// The placeholder in a title, a description or the like.
pub(crate) fn in_text<'t>(text: &'t str, page: &Context<'_>) -> Option<&'t str> {
    let parts = parts(text);
    let found = lone_empty_word(&parts, page)
        .or_else(|| variable(text, page))
        .or_else(|| empty_word_in_sentence(text, page))?;
    if parts.iter().any(|part| names_a_manual(part)) { None } else { Some(found) }
}

fn lone_empty_word<'t>(parts: &[&'t str], page: &Context<'_>) -> Option<&'t str> {
    let index = parts.iter().position(|part| EMPTY_WORDS.contains(part))?;
    // As in "null - the costly mistake".
    let is_explained = parts.get(index + 1).is_some_and(|next| is_lower_case_phrase(next));
    if is_explained || page.is_about(parts[index]) { None } else { Some(parts[index]) }
}

fn variable<'t>(text: &'t str, page: &Context<'_>) -> Option<&'t str> {
    let found = variables::find(text)?;
    let before = &text[..found.start];
    let after = &text[found.end..];
    let stands_alone = is_edge_of_part(before.rsplit(' ')) && is_edge_of_part(after.split(' '));
    // The words of a template that was never run are no sentence.
    let is_followed_by_another = variables::find(after).is_some_and(|next| words(&after[..next.start]).count() == 0);
    let is_code = before.is_empty() && (after.contains("?>") || is_followed_by_another);
    if stands_alone || is_code {
        return Some(&text[found]);
    }
    let is_quoted = before.ends_with(['`', '"', '“', '‘']) && after.starts_with(['`', '"', '”', '’']);
    let is_spoken_of = is_quoted || has_one_of(before, TALK) || has_one_of(after, TALK) || page.names_a_language();
    if is_spoken_of { None } else { Some(&text[found]) }
}

fn empty_word_in_sentence<'t>(text: &'t str, page: &Context<'_>) -> Option<&'t str> {
    if !PLAINLY_EMPTY_WORDS.iter().any(|word| text.contains(word)) {
        return None;
    }
    let phrase = EMPTY_PHRASES.into_iter().find(|phrase| has_phrase(text, phrase));
    let found = phrase.or_else(|| words(text).find(|word| is_glued(word))).or_else(|| empty_word_after_label(text));
    // A page that has the word in its address is about it.
    let found = found.or_else(|| empty_word_in_a_slot(text).filter(|word| !has_one_of(&page.address, word)))?;
    if has_one_of(text, TALK) || page.names_a_language() { None } else { Some(found) }
}

/// The placeholder in an address. The path of one that `loads` is as it was meant.
pub(crate) fn in_address(written: &str, loads: bool, page: &Context<'_>) -> Option<String> {
    let written = cut(written, MAX_ADDRESS_CHARS);
    let (path, query) = written.split_once('?').unwrap_or((written, ""));
    if !loads {
        let decoded_path = decoded(path);
        for path in [path].into_iter().chain((decoded_path != path).then_some(decoded_path.as_str())) {
            let mut found =
                variables::find(path).map(|found| &path[found]).into_iter().chain(empty_words_in_path(path));
            if let Some(found) = found.find(|found| !page.address.contains(found)) {
                return Some(found.to_owned());
            }
        }
    }
    // An address that is passed on to an image service is as it was meant if the picture loads.
    let matters = |name: &str| is_one_of(name, TEXT_PARAMETERS) || name == "url" && !loads;
    let parameters = url::form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| matters(name));
    for (_, value) in parameters.take(MAX_PARAMETERS) {
        if let Some(found) = in_text(&value, page)
            && !page.address.contains(found)
        {
            return Some(found.to_owned());
        }
    }
    None
}

impl<'a> Context<'a> {
    pub fn new(texts: impl Iterator<Item = &'a str>, address: &str) -> Self {
        let texts = texts.map(|text| cut(text, MAX_CONTEXT_CHARS)).collect();
        Self { texts, address: decoded(address), names_a_language: OnceCell::new() }
    }

    fn names_a_language(&self) -> bool {
        *self.names_a_language.get_or_init(|| self.texts.iter().any(|text| has_one_of(text, LANGUAGES)))
    }

    /// A page for a missing user can be at `/undefined` too, but has no sentence that is about the word.
    fn is_about(&self, word: &str) -> bool {
        let explains = |text: &&str| {
            let mut sentences = parts(text).into_iter().filter(|part| *part != word);
            sentences.any(|sentence| has_one_of(sentence, word))
        };
        self.texts.iter().any(explains) && (has_one_of(&self.address, word) || self.names_a_language())
    }
}

/// "Tides | Quay Notes" has two.
fn parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut at = 0;
    for word in text.split_inclusive([' ', '|', '｜']) {
        let without_bar = word.trim_end_matches(['|', '｜']);
        if without_bar.len() < word.len() {
            parts.push(text[start..at + without_bar.len()].trim());
            start = at + word.len();
        } else if SEPARATORS.contains(&word.trim_end()) {
            parts.push(text[start..at].trim());
            start = at + word.len();
        }
        at += word.len();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// As in "Array - JavaScript" or "None | Python reference".
fn names_a_manual(part: &str) -> bool {
    let mut words = words(part);
    words.next().is_some_and(|first| is_one_of(first, LANGUAGES)) && words.all(|word| is_one_of(word, REFERENCE_WORDS))
}

fn is_lower_case_phrase(part: &str) -> bool {
    part.starts_with(char::is_lowercase) && part.split(' ').count() >= 3
}

/// Whether these neighbours, nearest first, start with a separator or have no word at all.
fn is_edge_of_part<'t>(mut neighbours: impl Iterator<Item = &'t str>) -> bool {
    let nearest = neighbours.find(|word| SEPARATORS.contains(word) || word.contains(char::is_alphanumeric));
    nearest.is_none_or(|word| SEPARATORS.contains(&word))
}

/// As in "Profile: undefined". "Risk: None" is English.
fn empty_word_after_label(text: &str) -> Option<&str> {
    let mut labelled = parts(text).into_iter().filter_map(|part| part.rsplit_once(": "));
    labelled.find(|(_, value)| *value != "None" && PLAINLY_EMPTY_WORDS.contains(value)).map(|(_, value)| value)
}

/// As in "Buy undefined online" and "NaN results".
fn empty_word_in_a_slot(text: &str) -> Option<&str> {
    let spaced: Vec<&str> = text.split(' ').collect();
    spaced.iter().enumerate().find_map(|(index, written)| {
        let word = written.trim_end_matches(['.', ',', '!', '?']);
        let before = index.checked_sub(1).map_or("", |before| spaced[before].trim_end_matches(','));
        let after = spaced.get(index + 1).filter(|_| word == *written).and_then(|after| words(after).next());
        let is_name = word == "undefined"
            && is_one_of(before, BEFORE_A_NAME)
            && after.is_none_or(|after| is_one_of(after, AFTER_A_NAME));
        let is_number = matches!(word, "NaN" | "undefined") && after.is_some_and(|after| is_one_of(after, COUNTED));
        // "undefined results" is English too.
        (is_name || is_number && (word == "NaN" || index == 0)).then_some(word)
    })
}

/// "by undefined behaviour" is a sentence that goes on.
fn has_phrase(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase).any(|(start, _)| {
        let after = &text[start + phrase.len()..];
        !text[..start].ends_with(char::is_alphabetic) && !after.trim_start().starts_with("behavio")
    })
}

/// Whether `undefined` was joined to another value.
fn is_glued(word: &str) -> bool {
    word.contains("undefined") && !matches!(word, "undefined" | "undefineds" | "undefinedness" | "undefinedly")
}

fn empty_words_in_path(path: &str) -> impl Iterator<Item = &str> {
    let has_any = PLAINLY_EMPTY_WORDS.iter().any(|word| path.contains(word));
    let searched = if has_any { path } else { "" };
    searched.split(['/', '#']).filter(|segment| {
        let stem = segment.split(['.', ':']).next().unwrap_or_default();
        // In a slug it is a word among others. A missing value is joined to its neighbour, or is all there is.
        PLAINLY_EMPTY_WORDS.contains(&stem) && (!segment.contains('.') || is_picture(segment))
            || words(segment).any(is_glued)
            || segment.starts_with("undefined-undefined")
    })
}

fn is_picture(file: &str) -> bool {
    file.rsplit('.').next().is_some_and(|ending| is_one_of(ending, "png jpg jpeg gif webp avif svg"))
}

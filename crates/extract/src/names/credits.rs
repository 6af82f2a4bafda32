//! Finds the words that credit a writer, such as "By" or "Text:", and the names after them.

use super::tokens::{Form, NameToken, tokens};
use super::words::{self, WordKind};
use super::{cjk, publisher, shown};

/// The most words in "Über den Autor" or "Ein Gastbeitrag von".
const MAX_LABEL_WORDS: usize = 3;

pub(crate) struct Credit {
    pub names: Vec<String>,
    /// Whether the words say more than a bare "by", which also starts sentences and names a book's author.
    pub is_explicit: bool,
}

/// The first credit on a line in `language`.
pub(crate) fn credit(line: &str, language: &str) -> Option<Credit> {
    if cjk::is_in(line) {
        let names = cjk::credited(line);
        return (!names.is_empty()).then_some(Credit { names, is_explicit: true });
    }
    in_tokens(&tokens(line), Some(language))
}

/// The agency in an opening such as "Berlin (dpa) – The tide".
pub(crate) fn agency_in_dateline(line: &str) -> Option<&str> {
    const MAX_PLACE_BYTES: usize = 40;
    const MAX_AGENCY_BYTES: usize = 20;
    let (place, rest) = line.split_once('(')?;
    let (agency, rest) = rest.split_once(')')?;
    let is_short = place.len() <= MAX_PLACE_BYTES && agency.len() <= MAX_AGENCY_BYTES;
    let opens_text = rest.trim_start().starts_with(['-', '–', '—', '.', ':']);
    (is_short && opens_text && publisher::is_agency(agency)).then_some(agency)
}

/// A quick test that passes every line with a credit.
pub(crate) fn may_hold_credit(line: &str) -> bool {
    let mut words = line.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() || c == '\u{a0}');
    words.any(words::is_crediting) || cjk::may_hold_credit(line)
}

/// Whether the line only announces a name, which the next line then holds.
pub(crate) fn is_label(line: &str) -> bool {
    let tokens = tokens(line);
    let words: Vec<&NameToken<'_>> = tokens.iter().filter(|token| token.shape != Form::Mark).collect();
    match words.as_slice() {
        [only] => only.is(WordKind::LABEL | WordKind::BY) || only.is(WordKind::WORK) && line.trim_end().ends_with(':'),
        [.., before, last] if words.len() <= MAX_LABEL_WORDS => {
            last.is(WordKind::LABEL) && words[0].is(WordKind::INTERFACE)
                || last.is(WordKind::BY) && before.is(WordKind::BEFORE_BY | WordKind::WORK)
        }
        _ => false,
    }
}

/// Whether `text` ends with words such as "Photo:" or "Reviewed by".
pub(crate) fn ends_with_other_credit(text: &str) -> bool {
    let tokens = tokens(text);
    let mut earlier = tokens.iter().rev().skip_while(|token| token.is_mark(":") || token.is(WordKind::BY));
    let is_introducing = tokens.last().is_some_and(|last| last.is_mark(":") || last.is(WordKind::BY));
    let is_copyright = tokens.last().is_some_and(|last| last.is_mark("©"));
    is_copyright
        || is_introducing
            && earlier.next().is_some_and(|word| word.is(WordKind::OTHER_CREDIT))
            && !earlier.next().is_some_and(NameToken::is_and)
}

/// Whether `text` can stand between co-authors' names: marks, "and", a job and an address, but no date and no phrase.
pub(crate) fn joins_names(text: &str) -> bool {
    tokens(text).iter().all(|token| match token.shape {
        Form::Word if token.text.contains('@') => true,
        Form::Word => !token.is(WordKind::OTHER_CREDIT) && (!token.is_lower_case() || !token.kind.is_empty()),
        Form::Mark => true,
        Form::Number | Form::Date => false,
    })
}

/// `text` after "By", "Geschrieben von", "Autor:" and the like.
pub(crate) fn without_lead_in(text: &str) -> Option<&str> {
    let mut rest = text;
    let mut previous = None;
    for _ in 0..MAX_LABEL_WORDS {
        let (word, after) = rest.split_at(rest.find([' ', ':']).unwrap_or(rest.len()));
        let kind = words::kind(word);
        let follows_credit =
            previous.is_some_and(|kind: WordKind| kind.intersects(WordKind::BEFORE_BY | WordKind::WORK));
        let is_by = kind.contains(WordKind::BY) && previous.is_none()
            || kind.intersects(WordKind::BY | WordKind::MAYBE_BY) && follows_credit;
        let is_label = previous.is_none()
            && kind.intersects(WordKind::LABEL | WordKind::WORK)
            && after.trim_start().starts_with(':');
        rest = after.trim_start_matches([' ', ':']);
        if is_by || is_label {
            return Some(rest);
        }
        previous = Some(kind);
    }
    None
}

/// Whether a link's text is a name, and not "About the author" or "View all posts".
pub(crate) fn could_be_one(text: &str) -> bool {
    let name = without_lead_in(text).unwrap_or(text);
    let tokens = tokens(name);
    let is_short = tokens.len() <= 3 && !tokens.iter().any(|token| token.is(WordKind::INTERFACE | WordKind::LABEL));
    name.contains(char::is_alphabetic) && (is_short || shown::is_person(name))
}

/// The names on a line that the markup gives to an author, perhaps after a label or a date.
pub(crate) fn in_marked_line(line: &str) -> Vec<String> {
    if cjk::is_in(line) {
        return cjk::in_marked_line(line);
    }
    let tokens = tokens(line);
    if let Some(credit) = in_tokens(&tokens, None) {
        return credit.names;
    }
    // "Story By" is capitalised like a name.
    if is_label(line) {
        return Vec::new();
    }
    let start = tokens.iter().position(|token| token.shape == Form::Word).unwrap_or(tokens.len());
    let mut tokens = &tokens[start..];
    if tokens.first().is_some_and(|first| ["About", "Über"].contains(&first.text)) {
        tokens = &tokens[1..];
    }
    shown::people(tokens).0
}

/// Without a `language`, the markup has said that the line names an author.
fn in_tokens(tokens: &[NameToken<'_>], language: Option<&str>) -> Option<Credit> {
    (0..tokens.len()).find_map(|index| {
        let (length, is_explicit) = lead_in_at(tokens, index, language)?;
        let rest = &tokens[index + length..];
        let is_explicit = is_explicit || rest.first().is_some_and(|next| next.is_mark(":"));
        let rest = &rest[rest.iter().take_while(|token| token.is_mark(":-–")).count()..];
        let (mut names, end) = shown::people(rest);
        let has_date = tokens.iter().any(|token| token.shape == Form::Date);
        if names.is_empty() {
            let is_set_apart = rest.first().is_some_and(|name| name.is_after_seam);
            let may_be_one_word = is_explicit || has_date || language.is_none() || is_set_apart && index == 0;
            names = Some(shown::pen_names(rest)).filter(|names| may_be_one_word && !names.is_empty())?;
        } else if language.is_some() && !has_date && runs_on(&rest[end..]) {
            return None;
        }
        Some(Credit { names, is_explicit: is_explicit || has_date })
    })
}

/// The length of the lead-in at `index`, and whether it is explicit.
fn lead_in_at(tokens: &[NameToken<'_>], index: usize, language: Option<&str>) -> Option<(usize, bool)> {
    let token = &tokens[index];
    if !token.is(WordKind::BY | WordKind::MAYBE_BY | WordKind::LABEL | WordKind::WORK) {
        return None;
    }
    let previous = index.checked_sub(1).map(|previous| &tokens[previous]);
    let starts_part = previous.is_none_or(|previous| previous.shape != Form::Word && !previous.is_mark(":\"„“«"));
    let is_other_credit = tokens[..index].iter().rev().take(2).any(|word| word.is(WordKind::OTHER_CREDIT));
    if token.is(WordKind::LABEL | WordKind::WORK) {
        // "Text and photos:" credits the writer too.
        let has_partner = matches!(&tokens[index + 1..], [and, other, ..] if (and.is_and() || and.is_mark("/")) && other.is(WordKind::OTHER_CREDIT));
        let length = if has_partner { 3 } else { 1 + ending_of_label(&tokens[index + 1..]) };
        let next = tokens.get(index + length)?;
        let is_set_apart = next.is_mark(":")
            || !has_partner && length > 1
            || token.is(WordKind::LABEL) && index == 0 && (next.is_after_seam || language.is_none());
        let is_by = has_partner && next.is(WordKind::BY);
        let is_label = (starts_part || token.is_after_seam) && (is_set_apart || is_by);
        return is_label.then_some((length + usize::from(is_by), true));
    }
    let follows_credit = previous.is_some_and(|previous| previous.is(WordKind::BEFORE_BY | WordKind::WORK));
    let is_by = token.is(WordKind::BY)
        || language.map_or(index == 0, |language| words::means_by(token.text, language))
            && (index == 0 || !token.text.eq_ignore_ascii_case("de"));
    // "Ida Marsh and Tom Reed write on tides. By Ida Marsh"
    let starts_sentence =
        previous.is_some_and(|previous| previous.text.ends_with(['.', '?', '!'])) && !token.is_lower_case();
    let is_in_name = token.is_particle() && previous.is_some_and(NameToken::is_name_word) && language.is_none();
    let starts_element = token.is_after_seam
        && !is_in_name
        && (!token.is_lower_case() || tokens.iter().any(|token| token.shape == Form::Date));
    let is_lead_in = follows_credit || !is_other_credit && (starts_part || starts_sentence || starts_element);
    (is_by && is_lead_in && !is_in_prose(&tokens[..index])).then_some((1, follows_credit))
}

/// Whether a "by" after these tokens is part of what a sentence tells, as in "The quay was opened on 14 May 2024 by".
fn is_in_prose(before: &[NameToken<'_>]) -> bool {
    /// In lower case. "This entry on the tides was written by" has six.
    const MAX_WORDS_OF_A_CREDIT: usize = 9;
    /// In lower case, and with no meaning in a byline.
    const MAX_WORDS_BESIDE_A_DATE: usize = 2;
    let ends_part = |token: &NameToken<'_>| {
        token.is_mark("|·•–—-") || token.shape == Form::Word && token.text.ends_with(['.', '?', '!'])
    };
    let sentence = &before[before.iter().rposition(ends_part).map_or(0, |end| end + 1)..];
    let words = || sentence.iter().filter(|token| token.shape == Form::Word);
    // A post's tags are links, so they start at a seam.
    let running = words().filter(|word| word.is_lower_case() && !word.is_after_seam);
    let has_credit = words().any(|word| word.is(WordKind::BEFORE_BY | WordKind::WORK));
    match sentence.last().map(|last| last.shape) {
        Some(Form::Date | Form::Number) => {
            !has_credit && running.filter(|word| word.kind.is_empty()).count() > MAX_WORDS_BESIDE_A_DATE
        }
        Some(Form::Word) => has_credit && running.count() > MAX_WORDS_OF_A_CREDIT,
        Some(Form::Mark) | None => false,
    }
}

/// How many tokens the rest of a label takes in "Autor/in", "Author(s)" or "Tác giả".
fn ending_of_label(tokens: &[NameToken<'_>]) -> usize {
    const ENDINGS: [&str; 7] = ["in", "innen", "en", "s", "es", "e", "a"];
    match tokens {
        [mark, ending, rest @ ..] if mark.is_mark("/(*:") && ENDINGS.contains(&ending.text) => {
            2 + usize::from(rest.first().is_some_and(|next| next.is_mark(")")))
        }
        [second, ..] if second.text == "giả" => 1,
        _ => 0,
    }
}

/// Whether the words after a name make it the start of a sentence, as in "By Christmas Eve the quay was dry".
fn runs_on(rest: &[NameToken<'_>]) -> bool {
    const MAX_TRAILING_WORDS: usize = 6;
    let ends_sentence = rest.last().is_some_and(|last| last.text.ends_with(['.', '?', '!']));
    let in_lower_case = rest.iter().filter(|token| token.is_lower_case() && token.kind.is_empty()).count();
    let is_plain_word = |next: &NameToken<'_>| {
        next.is_lower_case()
            && !next.is_after_seam
            && !next.is(WordKind::AFTER_NAME | WordKind::JOB | WordKind::JOB_START | WordKind::AND)
    };
    let is_new_sentence = rest.first().is_some_and(|next| next.is_after_seam || next.is_mark("|·•–—-"));
    rest.first().is_some_and(is_plain_word)
        || !is_new_sentence && (in_lower_case > MAX_TRAILING_WORDS || ends_sentence && in_lower_case > 1)
}

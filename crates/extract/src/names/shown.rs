//! Reads the names in a byline, which may go on with a date, a job or a place.

use super::cjk;
use super::tokens::{Form, NameToken, tokens};
use super::words::WordKind;

/// Beside titles and particles.
const MAX_NAME_WORDS: usize = 4;

/// The people named at the start of `text`.
pub(crate) fn leading_people(text: &str) -> Vec<String> {
    people(&tokens(text)).0
}

/// Whether `name` has the form of a person's full name.
pub(crate) fn is_person(name: &str) -> bool {
    let tokens = tokens(name);
    cjk::is_name(name) || full_name(&tokens).is_some_and(|length| length == tokens.len())
}

/// The line's one word, if it can be a name.
pub(crate) fn lone_word(line: &str) -> Option<String> {
    let tokens = tokens(line);
    let mut words = tokens.iter().filter(|token| token.shape != Form::Mark);
    let word = words.next().filter(|_| words.next().is_none())?;
    pen_name(&[*word]).filter(|_| !tokens.iter().any(|token| token.is_mark(":©")))
}

/// The names on a line that holds nothing else but a date, as in "14 March 2024 | Ida Marsh".
pub(crate) fn beside_a_date(line: &str) -> Vec<String> {
    let tokens = tokens(line);
    let Some(first) = tokens.iter().position(|token| token.shape == Form::Word) else { return Vec::new() };
    let (names, length) = people(&tokens[first..]);
    let (named, rest) = tokens[first..].split_at(length);
    let has_date = tokens.iter().any(|token| token.shape == Form::Date);
    // "Bad Ems, 14 March 2024" names a place.
    let is_place = rest.first().is_some_and(|next| next.is_mark(","));
    let is_set_apart = tokens[..first].last().is_none_or(|before| before.shape == Form::Mark);
    // As in "5 min read" and "Published on".
    let is_filler = |token: &NameToken<'_>| token.text == "min" || token.is(WordKind::INTERFACE | WordKind::AFTER_NAME);
    let mut between = rest.iter().take_while(|token| token.shape != Form::Date);
    let ends_there = between.all(|token| token.shape != Form::Word || is_filler(token));
    if has_date && are_plain(named) && is_set_apart && ends_there && !is_place { names } else { Vec::new() }
}

/// The names on a line that holds nothing else.
pub(crate) fn alone_on_line(line: &str) -> Vec<String> {
    let tokens = tokens(line);
    let (names, length) = people(&tokens);
    if length == tokens.len() && are_plain(&tokens) { names } else { Vec::new() }
}

/// The names on a line that holds nothing else but their job, as in "Ida Marsh, Staff Reporter".
pub(crate) fn beside_a_job(line: &str) -> Vec<String> {
    let tokens = tokens(line);
    let (names, length) = people(&tokens);
    let (named, rest) = tokens.split_at(length);
    let rest = &rest[rest.iter().take_while(|token| token.is_mark(",|-–")).count()..];
    let job = leading_job(rest);
    let ends_there = rest.get(job).is_none_or(|next| next.shape != Form::Word);
    if job > 0 && ends_there && are_plain(named) { names } else { Vec::new() }
}

/// Whether none of the words has a meaning other than in a name.
fn are_plain(tokens: &[NameToken<'_>]) -> bool {
    tokens.iter().all(|token| (token.kind - WordKind::PARTICLE - WordKind::AND - WordKind::TITLE).is_empty())
}

/// The full names at the start of `tokens`, and how many tokens they take.
pub(super) fn people(tokens: &[NameToken<'_>]) -> (Vec<String>, usize) {
    let mut names = Vec::new();
    let mut end = 0;
    let mut start = leading_job(tokens);
    // As in "notre envoyée spéciale".
    if start > 0 && tokens.get(start).is_some_and(|next| next.is(WordKind::JOB_START) && next.is_lower_case()) {
        start += 1;
    }
    while let Some(length) = full_name(&tokens[start..]) {
        let name = &tokens[start..start + length];
        let is_after_comma = end > 0 && !tokens[start - 1].is_and();
        if is_after_comma
            && (name[0].is(WordKind::PLACE_START) || name.iter().any(|word| word.is(WordKind::ORGANISATION)))
        {
            break;
        }
        // "ARD Brüssel" is a studio, unless the names are in capitals too.
        if is_after_comma && is_acronym(&name[0]) && !tokens[..end].iter().any(is_acronym) {
            break;
        }
        // "Ida Marsh, Harbour Affairs Editor" has one name.
        let after = &tokens[start + length..];
        if is_after_comma && leading_job(after) > 0 && !after[0].is_after_seam {
            break;
        }
        names.push(joined(name));
        end = start + length;
        end += place_after_name(&tokens[end..]);
        let Some(gap) = gap_to_next_name(&tokens[end..]) else { break };
        start = end + gap;
    }
    (names, end)
}

fn is_acronym(token: &NameToken<'_>) -> bool {
    const MAX_INITIALS: usize = 2;
    let stem = token.text.split('-').next().unwrap_or_default();
    stem.len() > MAX_INITIALS && stem.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// How many tokens the place takes at the start of `tokens`, as in "in London and" or ", Berlin, und".
fn place_after_name(tokens: &[NameToken<'_>]) -> usize {
    const MAX_PLACE_WORDS: usize = 3;
    let [first, rest @ ..] = tokens else { return 0 };
    if let [place, comma, and, ..] = rest
        && first.is_mark(",")
        && place.is_name_word()
        && comma.is_mark(",")
        && and.is_and()
    {
        return 2;
    }
    let words = rest.iter().take(MAX_PLACE_WORDS).take_while(|word| word.is_name_word() && !word.is_after_seam).count();
    let is_place = first.text == "in" && words > 0 && rest.get(words).is_none_or(NameToken::is_and);
    if is_place { 1 + words } else { 0 }
}

/// The one-word names at the start of `tokens`. Papers sign with several, as in "ida/dpa".
pub(super) fn pen_names(tokens: &[NameToken<'_>]) -> Vec<String> {
    let mut names = Vec::new();
    let mut rest = tokens;
    while let Some(name) = pen_name(rest) {
        names.push(name);
        match rest {
            [_, separator, later @ ..] if separator.is_mark("/") || separator.is_and() => rest = later,
            _ => break,
        }
    }
    names
}

/// A one-word name at the start of `tokens`, where nothing or only a date follows it.
fn pen_name(tokens: &[NameToken<'_>]) -> Option<String> {
    let (name, rest) = tokens.split_first()?;
    let is_other_word =
        !(name.kind - WordKind::ORGANISATION - WordKind::AGENCY - WordKind::ACCOUNT - WordKind::PLACE_START).is_empty();
    let is_name = name.shape == Form::Word && name.text.chars().count() > 2 && !name.text.contains('@');
    let ends_there = rest.first().is_none_or(|next| {
        let is_before_partner = next.is_and() && rest.len() == 2;
        !next.is_mark(":")
            && (next.shape != Form::Word || next.is_after_seam || next.is(WordKind::AFTER_NAME) || is_before_partner)
    });
    (is_name && !is_other_word && ends_there).then(|| joined(&[*name]))
}

/// How many tokens the name at the start of `tokens` takes, if it has two words or more.
fn full_name(tokens: &[NameToken<'_>]) -> Option<usize> {
    let mut length = 0;
    let mut words = 0;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        if token.is_after_seam && index > 0 && (words >= 2 || !is_only_name_words(rest)) {
            break;
        }
        if token.is_particle() && index > 0 {
            continue;
        }
        // The word before a colon labels something else.
        let is_label = rest.get(1).is_some_and(|next| next.is_mark(":"));
        if !token.is_name_word() || is_label || words >= 2 && leading_job(rest) > 0 && token.is(WordKind::JOB_START) {
            break;
        }
        // As in "Ida Marsh On 14 May 2024".
        if words >= 2 && token.is(WordKind::AFTER_NAME) && rest.get(1).is_some_and(|next| next.shape == Form::Date) {
            break;
        }
        length = index + 1;
        words += usize::from(!token.is(WordKind::TITLE));
        if ends_a_sentence(token) {
            break;
        }
    }
    let is_organisation = tokens[..length].iter().any(|word| word.is(WordKind::ORGANISATION));
    let is_phrase =
        tokens.first().is_some_and(|first| first.is(WordKind::BY) || first.text == "The" && !is_organisation);
    let has_title = tokens.first().is_some_and(|first| first.is(WordKind::TITLE));
    let is_whole = (2..=MAX_NAME_WORDS).contains(&words) || words == 1 && has_title && length > 1;
    // Without capitals to go by, any two words would pass.
    let is_cjk_phrase = length > 0 && cjk::is_in(tokens[0].text) && !cjk::is_name(&joined(&tokens[..length]));
    (is_whole && !is_phrase && !is_cjk_phrase).then_some(length)
}

/// Whether the element that starts at `tokens` could be the rest of a name.
fn is_only_name_words(tokens: &[NameToken<'_>]) -> bool {
    let in_element = tokens[1..].iter().take_while(|token| !token.is_after_seam && token.shape == Form::Word);
    in_element
        .take(1)
        .all(|next| next.is_name_word() || next.is_and() || next.is(WordKind::AFTER_NAME | WordKind::PARTICLE))
}

fn ends_a_sentence(token: &NameToken<'_>) -> bool {
    const LONGEST_ABBREVIATION: usize = 3;
    let stem = token.text.strip_suffix('.').filter(|stem| !stem.contains('.'));
    stem.is_some_and(|stem| stem.chars().count() > LONGEST_ABBREVIATION) && !token.is(WordKind::TITLE)
}

/// How many tokens a job's title takes at the start of `tokens`.
fn leading_job(tokens: &[NameToken<'_>]) -> usize {
    const MAX_JOB_WORDS: usize = 4;
    if !tokens.first().is_some_and(|first| first.is(WordKind::JOB | WordKind::JOB_START)) {
        return 0;
    }
    let mut words = tokens.iter().take(MAX_JOB_WORDS).take_while(|token| token.shape == Form::Word);
    words.position(|token| token.is(WordKind::JOB)).map_or(0, |job| job + 1)
}

/// How many tokens stand between one name and where the next would be: commas, "and" and perhaps a job.
fn gap_to_next_name(tokens: &[NameToken<'_>]) -> Option<usize> {
    let separators =
        |tokens: &[NameToken<'_>]| tokens.iter().take_while(|token| token.is_mark(",;/،") || token.is_and()).count();
    let before_job = separators(tokens);
    let job = leading_job(&tokens[before_job..]);
    let after_job = separators(&tokens[before_job + job..]);
    let is_separated = if job == 0 { before_job > 0 } else { after_job > 0 };
    is_separated.then_some(before_job + job + after_job)
}

fn joined(name: &[NameToken<'_>]) -> String {
    let mut text = name.iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
    if name.last().is_some_and(ends_a_sentence) {
        text.pop();
    }
    text
}

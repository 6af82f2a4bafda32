//! Splits one line of free text into addresses and other words.

use crate::address::scheme;

/// Endings that make a bare word a file name. None of them is a top-level domain.
const FILE_ENDINGS: [&str; 16] = [
    "html", "htm", "php", "aspx", "csv", "tsv", "txt", "xlsx", "json", "xml", "pdf", "png", "jpg", "jpeg", "gif", "js",
];
/// Enough to hold any scheme or host name, so that a look ahead costs a bounded time.
const LOOKAHEAD_CHARS: usize = 300;
/// How many entries in a row that are no address are told from the end of the path before them.
const MAX_STRAY_WORDS: usize = 3;

/// The addresses on a line, and its other words.
pub(super) fn split(line: &str) -> (Vec<String>, Vec<String>) {
    let line = line.trim();
    let is_comment = line.strip_prefix('#').is_some_and(|rest| rest.starts_with(' ') || is_address(rest));
    if is_comment {
        return (Vec::new(), vec![line.to_owned()]);
    }
    let line = without_link_labels(line);
    let words = line.split(|c: char| c.is_whitespace() || "\"<>“”„«»`".contains(c));
    words
        .flat_map(between_separators)
        .map(without_punctuation)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .partition(|word| is_address(word))
}

/// Whether `word` is meant as an address: it has a scheme with `//`, or starts with a plausible host.
pub(super) fn is_address(word: &str) -> bool {
    let word = crate::text::cut(word, LOOKAHEAD_CHARS);
    if let Some(name) = scheme(word) {
        return word[name.len()..].starts_with(":/") && name.len() > 1;
    }
    let word = word.strip_prefix("//").unwrap_or(word);
    let authority = word.split(['/', '?', '#']).next().unwrap_or_default();
    let (host, has_port) = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => (host, true),
        _ => (authority, false),
    };
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let in_brackets = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_ipv6 = in_brackets.is_some_and(|inner| inner.parse::<std::net::Ipv6Addr>().is_ok());
    if is_ipv6 || host.parse::<std::net::Ipv4Addr>().is_ok() || host.eq_ignore_ascii_case("localhost") {
        return true;
    }
    match host.rsplit_once('.') {
        Some((_, ending)) => host.split('.').all(is_label) && is_top_level_domain(ending),
        // A machine's name, as in `devbox:8080`.
        None => has_port && is_label(host) && host.starts_with(char::is_lowercase),
    }
}

/// What is wrong with a word that is meant as an address, but is not one. `None` for any other text.
pub fn mistake(word: &str) -> Option<&'static str> {
    let word = crate::text::cut(word, LOOKAHEAD_CHARS);
    if is_address(word) || word.contains(char::is_whitespace) {
        return None;
    }
    let (start, rest) = word.split_once([':', '/']).unwrap_or((word, ""));
    let start = start.to_ascii_lowercase();
    let is_like_http = start.len() >= 3 && start.contains("tp") && start.chars().all(|c| "htps".contains(c));
    if is_like_http && rest.contains('.') {
        return Some("Its start is mistyped. Begin it with https://.");
    }
    let is_like_host = start.starts_with("www") && start.len() > "www.".len()
        || start.starts_with(char::is_alphabetic) && start.contains('.') && word.contains('/');
    is_like_host.then_some("Its host name is mistyped. One looks like example.com.")
}

fn is_top_level_domain(ending: &str) -> bool {
    let is_word = ending.chars().count() >= 2 && ending.chars().all(char::is_alphabetic);
    (is_word || ending.starts_with("xn--")) && !FILE_ENDINGS.iter().any(|file| ending.eq_ignore_ascii_case(file))
}

/// Reduces `[label](address)` to the address, since a label is often a host name too.
fn without_link_labels(line: &str) -> String {
    let mut pieces = line.split("](").peekable();
    let mut kept = String::new();
    while let Some(piece) = pieces.next() {
        if pieces.peek().is_some() {
            kept += piece.rsplit_once('[').map_or(piece, |(before, _label)| before);
            kept += " ";
        } else {
            kept += piece;
        }
    }
    kept
}

/// Splits at commas, semicolons and bars, but inside a path or query only before another address.
fn between_separators(word: &str) -> Vec<&str> {
    const SEPARATORS: [char; 6] = [',', ';', '|', '，', '；', '、'];
    let mut parts = Vec::new();
    let mut start = 0;
    let mut in_path = false;
    let mut previous = ' ';
    for (at, c) in word.char_indices() {
        let rest = &word[at + c.len_utf8()..];
        let is_single_slash = c == '/' && previous != '/' && !rest.starts_with('/');
        if SEPARATORS.contains(&c) {
            if !in_path || leads_to_address(crate::text::cut(rest, LOOKAHEAD_CHARS).split(SEPARATORS)) {
                parts.push(&word[start..at]);
                start = at + c.len_utf8();
                in_path = false;
            }
        } else if is_single_slash || c == '?' || c == '#' {
            in_path = true;
        }
        previous = c;
    }
    parts.push(&word[start..]);
    parts
}

/// Whether an address comes next, or after plain words, which are then entries of the list too.
fn leads_to_address<'a>(entries: impl Iterator<Item = &'a str>) -> bool {
    for entry in entries.take(MAX_STRAY_WORDS + 1) {
        let word = without_punctuation(entry);
        if is_address(word) || word.contains("//") && mistake(word).is_some() {
            return true;
        }
        let is_plain_word = entry.starts_with(char::is_alphabetic) && !entry.contains(['/', '=', '&', '.']);
        if !is_plain_word {
            return false;
        }
    }
    false
}

/// Removes the bullets, brackets, quotes and punctuation around a word.
fn without_punctuation(word: &str) -> &str {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = unnumbered
        .strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with("http") && rest.contains("://"))
        .unwrap_or(word);
    let mut inner = word.trim_start_matches(['(', '{', '\'', '‘', '*', '_', '-', '+', '•', '◦', '▪', '·', '–', '—']);
    if !inner.starts_with('[') || !is_address(inner) {
        inner = inner.trim_start_matches(['[', '\'']);
    }
    let opening = &word[..word.len() - inner.len()];
    // A bracket that the address itself opened is part of it, as in /wiki/Tide_(song).
    let surplus = |open: char, close: char| inner.matches(close).count().saturating_sub(inner.matches(open).count());
    let mut brackets = [(')', surplus('(', ')')), (']', surplus('[', ']')), ('}', surplus('{', '}'))];
    let mut kept = inner;
    while let Some(last) = kept.chars().next_back() {
        match brackets.iter_mut().find(|(close, _)| *close == last) {
            Some((_, 0)) => break,
            Some((_, spare)) => *spare -= 1,
            None if ",;|’'，；、。".contains(last) => {}
            // Markdown's emphasis.
            None if "*_".contains(last) && opening.contains(last) => {}
            None if ".:!".contains(last) && ends_a_sentence(kept) => {}
            None => break,
        }
        kept = &kept[..kept.len() - last.len_utf8()];
    }
    kept
}

/// A last full stop belongs to the sentence, unless it ends a path segment such as `/wiki/Example_Inc.`.
fn ends_a_sentence(word: &str) -> bool {
    let before = &word[..word.len() - 1];
    let has_path = crate::text::cut(before, LOOKAHEAD_CHARS).replacen("//", "", 1).contains('/');
    !has_path || before.ends_with(['/', ')', ']', '\'', '’'])
}

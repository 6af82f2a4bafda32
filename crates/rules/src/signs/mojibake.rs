//! Finds text that was decoded with the wrong charset, whether by urlmeta as the page asked or before it was served.

use std::sync::LazyLock;

use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::has_one_of;

/// Words with which a text speaks of garbled text.
const TALK: &str = "mojibake utf utf8 unicode charset encoding encodings garbled fffd";
/// What common characters become in charsets that are not worked out below: a replacement character in GBK, and
/// punctuation and accents in Mac OS Roman.
const MARKS: [&str; 5] = ["锟斤拷", "‚Ä", "√©", "√º", "√§"];
/// These follow a word's last letter in sound text, as in “IRMÃ” or "Fuß…".
const CLOSING: &str = "”’“‘…»«›‹–—®™©·°\u{a0}\u{ad}";

/// A charset's characters beyond ASCII, sorted, each with its byte.
type Table = Vec<(char, u8)>;

static CHARSETS: LazyLock<[(&Encoding, Table); 3]> =
    LazyLock::new(|| [WINDOWS_1252, WINDOWS_1251, WINDOWS_1250].map(|charset| (charset, table(charset))));

pub(crate) enum Garbled {
    /// UTF-8 that was read as a charset of one byte a character.
    Misread { shown: String, meant: String },
    /// Bytes that meant nothing in the charset, or a sure sign from which the meaning cannot be had.
    Lost { shown: String },
}

/// Characters whose bytes, in a legacy charset, are one character of UTF-8.
struct Sequence {
    /// Indices of characters.
    start: usize,
    end: usize,
    meant: char,
}

pub(crate) fn find(text: &str) -> Option<Garbled> {
    if text.is_ascii() {
        return None;
    }
    let found = sign_in(text)?;
    if has_one_of(text, TALK) { None } else { Some(found) }
}

fn sign_in(text: &str) -> Option<Garbled> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Some(Garbled::Lost { shown: char::REPLACEMENT_CHARACTER.into() });
    }
    let chars: Vec<char> = text.chars().collect();
    // A sequence is two or more characters beyond ASCII, and accents in sound text mostly stand alone.
    let has_pair = chars.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    for (charset, table) in CHARSETS.iter().filter(|_| has_pair) {
        let sequences = sequences(&chars, table);
        for run in sequences.chunk_by(|one, next| one.end == next.start) {
            if is_no_accident(run, &chars, charset) {
                let shown = chars[run[0].start..run[run.len() - 1].end].iter().collect();
                return Some(Garbled::Misread { shown, meant: run.iter().map(|sequence| sequence.meant).collect() });
            }
        }
    }
    let mark = MARKS.into_iter().chain(["â€"]).find(|mark| text.contains(mark)).or_else(|| lost_second_byte(&chars))?;
    Some(Garbled::Lost { shown: mark.to_owned() })
}

/// The second byte of "à" is a no-break space, which a program may have made a plain one.
fn lost_second_byte(chars: &[char]) -> Option<&'static str> {
    let is_lost = |three: &[char]| three[0].is_lowercase() && three[1] == 'Ã' && three[2] == ' ';
    chars.windows(3).any(is_lost).then_some("Ã")
}

fn table(charset: &'static Encoding) -> Table {
    let bytes: Vec<u8> = (0x80..=0xFF).collect();
    let mut table: Table = charset.decode_without_bom_handling(&bytes).0.chars().zip(0x80..=0xFF).collect();
    table.sort_unstable();
    table
}

fn sequences(chars: &[char], table: &Table) -> Vec<Sequence> {
    let byte_of = |&c: &char| match u8::try_from(c) {
        // ISO 8859-1 has control characters where Windows has punctuation.
        Ok(byte @ ..0xA0) => byte,
        _ => table.binary_search_by_key(&c, |&(known, _)| known).map_or(b'?', |index| table[index].1),
    };
    let bytes: Vec<u8> = chars.iter().map(byte_of).collect();
    let mut sequences = Vec::new();
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        for meant in chunk.valid().chars() {
            if !meant.is_ascii() {
                sequences.push(Sequence { start, end: start + meant.len_utf8(), meant });
            }
            start += meant.len_utf8();
        }
        start += chunk.invalid().len();
    }
    sequences
}

/// Sound text has such sequences too, but only one or two together, and few that mean a common character.
fn is_no_accident(run: &[Sequence], chars: &[char], charset: &'static Encoding) -> bool {
    if run.len() >= 3 || run.len() == 2 && charset == WINDOWS_1252 {
        return true;
    }
    run.iter().any(|sequence| {
        let follows_lower_case = chars[..sequence.start].last().is_some_and(|c| c.is_lowercase());
        let follows_capital = chars[..sequence.start].last().is_some_and(|c| c.is_uppercase());
        let second = chars[sequence.start + 1];
        match sequence.meant {
            // Punctuation, currencies, arrows, symbols, the replacement character and emoji.
            '\u{2000}'..='\u{27BF}' | '\u{FEFF}' | '\u{FFFD}' | '\u{1F000}'..='\u{1FAFF}' => true,
            _ if charset == WINDOWS_1251 => false,
            // Latin letters. In Central European text "ÄŤ" and "ÓŁ" are sound among capitals.
            '\u{A0}'..='\u{17F}' if charset == WINDOWS_1250 => follows_lower_case,
            '\u{A0}'..='\u{17F}' => !CLOSING.contains(second) || !follows_capital || goes_on(chars, sequence.end),
            // Vietnamese.
            '\u{1EA0}'..='\u{1EF9}' => !CLOSING.contains(chars[sequence.end - 1]),
            _ => false,
        }
    })
}

/// Whether the word goes on in lower case.
fn goes_on(chars: &[char], at: usize) -> bool {
    chars[at - 1] != '’' && chars.get(at).is_some_and(|c| c.is_lowercase())
}

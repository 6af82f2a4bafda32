//! Reads numbers, words and marks off the front of a text.

use std::ops::RangeInclusive;

use crate::text::SEAM;

/// Longer than any month or zone name, so that reading a word costs a bounded time.
const MAX_WORD_CHARS: usize = 16;

/// The virama and the nukta of the scripts of India, which stand within words but are no letters.
fn is_indic_sign(c: char) -> bool {
    matches!(c, '\u{900}'..='\u{d7f}') && matches!(c as u32 % 0x80, 0x3c | 0x4d)
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    /// A whole run of digits, if its length is within `lengths`.
    pub fn digits(&mut self, lengths: RangeInclusive<usize>) -> Option<&'a str> {
        let length = self.0.bytes().take(lengths.end() + 1).take_while(u8::is_ascii_digit).count();
        lengths.contains(&length).then(|| self.advance(length))
    }

    pub fn number<T: std::str::FromStr>(&mut self, lengths: RangeInclusive<usize>) -> Option<T> {
        self.digits(lengths)?.parse().ok()
    }

    pub fn word(&mut self) -> &'a str {
        let letters = self.0.chars().take(MAX_WORD_CHARS).take_while(|&c| c.is_alphabetic() || is_indic_sign(c));
        self.advance(letters.map(char::len_utf8).sum())
    }

    /// One of the characters in `marks`.
    pub fn mark(&mut self, marks: &str) -> Option<char> {
        let mark = self.0.chars().next().filter(|&c| marks.contains(c))?;
        self.advance(mark.len_utf8());
        Some(mark)
    }

    /// Skips a few spaces and characters in `marks`.
    pub fn skip(&mut self, marks: &str) -> &mut Self {
        let skipped = self.0.chars().take(6).take_while(|&c| c.is_whitespace() || c == SEAM || marks.contains(c));
        self.advance(skipped.map(char::len_utf8).sum());
        self
    }

    /// Skips the next word if it is one of `words`.
    pub fn skip_word(&mut self, words: &[&str]) -> &mut Self {
        self.attempt(|ahead| {
            let word = ahead.word();
            words.iter().find(|known| known.eq_ignore_ascii_case(word))
        });
        self
    }

    /// Moves on only if `read` succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(bytes);
        self.0 = rest;
        taken
    }
}

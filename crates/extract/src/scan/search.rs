//! Searches for the bytes that end a name, a value or a text, and puts names in lower case.
//!
//! They are mostly a few bytes away, where a loop's end is mispredicted and a library search is still being set up.
//! So eight bytes are tested at once, as one integer.

use memchr::memchr;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = 0x80 * ONES;

/// Sets the high bit of the first byte that is below `limit`, and of no earlier one.
fn below(eight: u64, limit: u8) -> u64 {
    eight.wrapping_sub(u64::from(limit) * ONES) & !eight & HIGH_BITS
}

fn equal(eight: u64, byte: u8) -> u64 {
    below(eight ^ (u64::from(byte) * ONES), 1)
}

fn first_marked(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}

#[inline(always)]
pub(super) fn find(wanted: u8, text: &[u8]) -> Option<usize> {
    let Some((nearby, rest)) = text.split_first_chunk::<16>() else {
        return text.iter().position(|&byte| byte == wanted);
    };
    let nearby = u128::from_le_bytes(*nearby);
    let marks = u128::from(equal(nearby as u64, wanted)) | u128::from(equal((nearby >> 64) as u64, wanted)) << 64;
    if marks != 0 {
        return Some(marks.trailing_zeros() as usize / 8);
    }
    Some(16 + memchr(wanted, rest)?)
}

/// The place of each `wanted` byte.
pub(super) fn each(wanted: u8, text: &[u8]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + find(wanted, &text[from..])?;
        from = at + 1;
        Some(at)
    })
}

/// The first white space or one of `ends`, from `at` on.
#[inline]
pub(super) fn word_end<const N: usize>(text: &[u8], mut at: usize, ends: [u8; N]) -> Option<usize> {
    let is_end = |byte: u8| byte.is_ascii_whitespace() || ends.contains(&byte);
    while let Some(eight) = text.get(at..)?.first_chunk() {
        let eight = u64::from_le_bytes(*eight);
        let marks = ends.iter().fold(below(eight, b' ' + 1), |marks, &end| marks | equal(eight, end));
        at += first_marked(marks);
        if marks != 0 {
            // A control character is marked too, and belongs to the word.
            if text[at] >= b' ' || text[at].is_ascii_whitespace() {
                return Some(at);
            }
            at += 1;
        }
    }
    Some(at + text[at..].iter().position(|&byte| is_end(byte))?)
}

/// The first eight bytes of `text` in lower case, whatever they are part of. A shorter one is padded with zeros.
#[inline(always)]
pub(super) fn lower_case_start(text: &[u8]) -> [u8; 8] {
    let padded = || std::array::from_fn(|index| text.get(index).copied().unwrap_or_default());
    let eight = u64::from_le_bytes(text.first_chunk().copied().unwrap_or_else(padded));
    // Without their high bits, no byte carries into the next.
    let from = |limit: u8| (eight & !HIGH_BITS) + u64::from(0x80 - limit) * ONES;
    let capitals = from(b'A') & !from(b'Z' + 1) & !eight & HIGH_BITS;
    (eight | capitals >> 2).to_le_bytes()
}

/// Whether `text` is only white space. Indentation is passed eight bytes at a time.
#[inline]
pub(super) fn is_blank(mut text: &[u8]) -> bool {
    while let [first, rest @ ..] = text {
        if !first.is_ascii_whitespace() {
            return false;
        }
        let run =
            rest.first_chunk().map_or(0, |eight| first_marked(u64::from_le_bytes(*eight) ^ (u64::from(*first) * ONES)));
        text = &rest[run..];
    }
    true
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_plain_loop(text in "([a?<!é\u{1}\u{b}\0]{0,20}[ \n\u{c}>=]?){0,3}", from in 0..4_usize) {
            let text = text.as_bytes();
            prop_assert_eq!(find(b'>', text), text.iter().position(|&byte| byte == b'>'));
            let end = (from..text.len()).find(|&at| text[at].is_ascii_whitespace() || b">=".contains(&text[at]));
            prop_assert_eq!(word_end(text, from, *b">="), end);
        }

        #[test]
        fn tells_blank_text(text in "(\n? {0,12}\t{0,12}[a\u{b}]?){0,2}") {
            prop_assert_eq!(is_blank(text.as_bytes()), text.trim_ascii().is_empty());
        }

        #[test]
        fn lowers_only_capitals(bytes: [u8; 8]) {
            prop_assert_eq!(lower_case_start(&bytes).to_vec(), bytes.to_ascii_lowercase());
        }
    }
}

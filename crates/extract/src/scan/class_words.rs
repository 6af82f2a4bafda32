//! Finds what the words in a class list or an id say of their element.

use std::hash::BuildHasher;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use bitflags::Flags;
use rustc_hash::FxBuildHasher;

use super::tag_token::{Attribute, TagToken, without_references};

/// Class lists and addresses are short; this bounds the work on one that is not.
pub(super) const MAX_CLASS_BYTES: usize = 400;
const REMEMBERED_LISTS: usize = 1024;

/// Words with their meanings. The longest match wins, so a word with no meaning shields the shorter word inside it.
pub(super) struct ClassWords<T> {
    matcher: AhoCorasick,
    meanings: Vec<T>,
}

impl<T: Copy> ClassWords<T> {
    /// Each row has a meaning and its words, with spaces between them.
    pub fn new(rows: &[(T, &str)]) -> Self {
        let (meanings, words): (Vec<T>, Vec<&str>) =
            rows.iter().flat_map(|(meaning, words)| words.split(' ').map(|word| (*meaning, word))).unzip();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        builder.kind(Some(AhoCorasickKind::DFA)).prefilter(false);
        Self { matcher: builder.build(words).expect("a few short words are within the automaton's limits"), meanings }
    }
}

/// Remembers the class lists of one page, because a page repeats most of them.
pub(super) struct ClassReader<T: 'static> {
    words: &'static ClassWords<T>,
    /// By hash. A later list takes the slot of an earlier one, so the memory is fixed.
    known: Vec<(u64, T)>,
}

impl<T: Flags + Copy + FromIterator<T>> ClassReader<T> {
    pub fn new(words: &'static ClassWords<T>) -> Self {
        Self { words, known: vec![(0, T::empty()); REMEMBERED_LISTS] }
    }

    /// The meanings of all the words in one attribute.
    #[inline]
    pub fn read(&mut self, tag: &TagToken<'_>, attribute: Attribute) -> T {
        tag.written_start(attribute, MAX_CLASS_BYTES).map_or(T::empty(), |list| self.look_up(list))
    }

    fn look_up(&mut self, list: &[u8]) -> T {
        let hash = FxBuildHasher.hash_one(list);
        let slot = &mut self.known[hash as usize % REMEMBERED_LISTS];
        if slot.0 != hash {
            let ClassWords { matcher, meanings } = self.words;
            let list = without_references(list);
            *slot = (hash, matcher.find_iter(&list).map(|found| meanings[found.pattern()]).collect());
        }
        slot.1
    }
}

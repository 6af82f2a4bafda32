//! Guesses what an element is for from its name and the words in its class and id.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxBuildHasher;

use super::tag::{Attribute, Tag};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Roles: u16 {
        const H1 = 1;
        const HEADING = 1 << 1;
        const ARTICLE = 1 << 2;
        /// About other pages or by other people: navigation, teasers, comments, picture credits.
        const ASIDE = 1 << 3;
        /// An aside, unless it is next to the headline.
        const TEASER = 1 << 4;
        const AUTHOR = 1 << 5;
        const REL_AUTHOR = 1 << 6;
        /// A link to an author's page.
        const AUTHOR_LINK = 1 << 7;
        const NAME = 1 << 8;
        const TIME = 1 << 9;
        const DATE = 1 << 10;
        const PUBLISHED = 1 << 11;
        const MODIFIED = 1 << 12;
        const ANY_DATE = Self::TIME.bits() | Self::DATE.bits() | Self::PUBLISHED.bits() | Self::MODIFIED.bits();
    }
}

/// The longest match wins, so a word with no role shields the shorter word inside it.
const CLASS_WORDS: &[(Roles, &[&str])] = &[
    (
        Roles::AUTHOR,
        &["author", "autor", "auteur", "byline", "by-line", "writer", "verfasser", "posted-by", "postedby"],
    ),
    (Roles::NAME, &["name", "fn"]),
    (Roles::TEASER, &["teaser", "widget"]),
    (Roles::DATE, &["date", "datum", "fecha", "time"]),
    (
        Roles::PUBLISHED,
        &["publish", "pubdate", "pub-date", "post-date", "entry-date", "posted", "created", "submitted"],
    ),
    (Roles::MODIFIED, &["update", "modified", "lastmod", "edited"]),
    (
        Roles::ASIDE,
        &[
            "comment",
            "kommentar",
            "respond",
            "reply",
            "related",
            "recommend",
            "popular",
            "recent",
            "sidebar",
            "menu",
            "navbar",
            "navigation",
            "breadcrumb",
            "pagination",
            "caption",
            "credit",
            "copyright",
            "cookie",
            "newsletter",
            "tweet",
            "testimonial",
            "calendar",
        ],
    ),
    (
        Roles::empty(),
        &[
            "authorit",
            "authoriz",
            "authoris",
            "validate",
            "candidate",
            "datenschutz",
            "publisher",
            "commentary",
            "timeline",
            "times-",
            "timer",
            "sentiment",
            "multimedia",
            "elementor-widget",
            "typewriter",
        ],
    ),
];
/// Class lists and addresses are short; this bounds the work on one that is not.
const MAX_CLASS_BYTES: usize = 400;
const REMEMBERED_LISTS: usize = 512;

static CLASS_MATCHER: LazyLock<(AhoCorasick, Vec<Roles>)> = LazyLock::new(|| {
    let (roles, words): (Vec<Roles>, Vec<&str>) =
        CLASS_WORDS.iter().flat_map(|(roles, words)| words.iter().map(|word| (*roles, *word))).unzip();
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest).prefilter(false);
    (builder.build(words).expect("a few short words are within the automaton's limits"), roles)
});

/// Remembers the roles of the class lists that it has seen, because a page repeats most of them.
pub(super) struct RoleFinder {
    /// By hash. A later list takes the slot of an earlier one, so the memory is fixed.
    known: Vec<(u64, Roles)>,
}

impl Default for RoleFinder {
    fn default() -> Self {
        Self { known: vec![(0, Roles::empty()); REMEMBERED_LISTS] }
    }
}

impl RoleFinder {
    pub fn of(&mut self, tag: &Tag<'_>) -> Roles {
        let mut roles = of_element(tag);
        if !tag.has_any() {
            return roles;
        }
        if tag.has_word(Attribute::Role, "navigation") || tag.has_word(Attribute::Role, "complementary") {
            roles |= Roles::ASIDE;
        }
        for attribute in [Attribute::Class, Attribute::Id, Attribute::Itemprop, Attribute::TestId] {
            if let Some(words) = tag.start_of(attribute, MAX_CLASS_BYTES) {
                roles |= self.of_words(&words);
            }
        }
        roles
    }

    fn of_words(&mut self, words: &[u8]) -> Roles {
        let hash = FxBuildHasher.hash_one(words);
        let slot = &mut self.known[hash as usize % REMEMBERED_LISTS];
        if slot.0 != hash {
            let (matcher, word_roles) = &*CLASS_MATCHER;
            *slot = (hash, matcher.find_iter(words).map(|found| word_roles[found.pattern()]).collect());
        }
        slot.1
    }
}

fn of_element(tag: &Tag<'_>) -> Roles {
    match tag.name.as_slice() {
        b"h1" => Roles::H1 | Roles::HEADING,
        b"h2" | b"h3" => Roles::HEADING,
        b"article" | b"main" => Roles::ARTICLE,
        b"nav" | b"aside" | b"figcaption" | b"blockquote" => Roles::ASIDE,
        b"time" if tag.has(Attribute::Pubdate) => Roles::TIME | Roles::PUBLISHED,
        b"time" => Roles::TIME,
        b"a" if tag.has_word(Attribute::Rel, "author") => Roles::REL_AUTHOR,
        b"a" if tag.start_of(Attribute::Href, MAX_CLASS_BYTES).is_some_and(|href| is_author_page(&href)) => {
            Roles::AUTHOR_LINK
        }
        _ => Roles::empty(),
    }
}

fn is_author_page(href: &[u8]) -> bool {
    let mut segments = href.split(|&byte| byte == b'/');
    let is_authors = |segment: &[u8]| {
        matches!(segment, b"author" | b"authors" | b"autor" | b"autoren" | b"autores" | b"auteur" | b"auteurs" | b"by")
    };
    segments.any(is_authors) && segments.next().and_then(<[u8]>::first).is_some_and(u8::is_ascii_alphabetic)
}

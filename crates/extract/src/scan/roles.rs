//! Guesses what an element is for from its name and the words in its class and id.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxBuildHasher;

use super::tag_token::{Attribute, TagToken};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Roles: u32 {
        const H1 = 1;
        const HEADING = 1 << 1;
        const ARTICLE = 1 << 2;
        /// Beside the article's text: a sidebar, navigation, comments, picture credits.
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
        /// Within an aside, what is about other pages or by other people.
        const OTHERS = 1 << 13;
        /// Bold text at the start of a line.
        const BOLD = 1 << 14;
        /// An aside, unless it is in an author's element.
        const CAPTION = 1 << 15;
        /// An author's element that is a list.
        const AUTHOR_LIST = 1 << 16;
        /// An aside, unless it is the byline below the headline.
        const CREDIT = 1 << 17;
        const ANY_DATE = Self::TIME.bits() | Self::DATE.bits() | Self::PUBLISHED.bits() | Self::MODIFIED.bits();
    }
}

const ASIDE_OF_OTHERS: Roles = Roles::ASIDE.union(Roles::OTHERS);

/// The longest match wins, so a word with no role shields the shorter word inside it.
const CLASS_WORDS: &[(Roles, &[&str])] = &[
    (
        Roles::AUTHOR,
        &[
            "author",
            "autor",
            "auteur",
            "byline",
            "by-line",
            "writer",
            "verfasser",
            "posted-by",
            "postedby",
            "posted_by",
            "written-by",
            "writtenby",
            "createdby",
            "created-by",
            "reporter",
            "journalist",
            "redakteur",
            "forfatter",
            "skribent",
            "yazar",
            "penulis",
        ],
    ),
    (Roles::NAME, &["name", "fn"]),
    (Roles::TEASER, &["teaser", "widget"]),
    (Roles::DATE, &["date", "datum", "fecha", "time"]),
    (
        Roles::PUBLISHED,
        &["publish", "pubdate", "pub-date", "post-date", "entry-date", "posted", "created", "submitted"],
    ),
    (Roles::MODIFIED, &["update", "modified", "lastmod", "edited"]),
    (Roles::ASIDE, &["sidebar"]),
    (ASIDE_OF_OTHERS.union(Roles::CAPTION), &["caption"]),
    (ASIDE_OF_OTHERS.union(Roles::CREDIT), &["credit"]),
    (
        ASIDE_OF_OTHERS,
        &[
            "comment",
            "kommentar",
            "respond",
            "reply",
            "related",
            "recommend",
            "popular",
            "recent",
            "menu",
            "navbar",
            "navigation",
            "breadcrumb",
            "pagination",
            "copyright",
            "license",
            "photographer",
            "photo-author",
            "image-author",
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
            "autoriz",
            "autorot",
            "autoresiz",
            "autorefresh",
            "accredit",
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
    pub fn find(&mut self, tag: &TagToken<'_>) -> Roles {
        let mut roles = roles_by_element(tag);
        if !tag.has_any() {
            return roles;
        }
        if tag.has_word(Attribute::Role, "navigation") {
            roles |= ASIDE_OF_OTHERS;
        } else if tag.has_word(Attribute::Role, "complementary") {
            roles |= Roles::ASIDE;
        }
        // In a sidebar, an article of its own is a teaser.
        if tag
            .start_of(Attribute::Itemtype, MAX_CLASS_BYTES)
            .is_some_and(|kind| kind.ends_with(b"Article") || kind.ends_with(b"Posting"))
        {
            roles |= Roles::OTHERS;
        }
        for attribute in [Attribute::Class, Attribute::Id, Attribute::Itemprop, Attribute::TestId] {
            if let Some(words) = tag.start_of(attribute, MAX_CLASS_BYTES) {
                roles |= self.roles_in_words(&words);
            }
        }
        if roles.contains(Roles::AUTHOR) && matches!(tag.name.as_slice(), b"ul" | b"ol") {
            roles |= Roles::AUTHOR_LIST;
        }
        roles
    }

    fn roles_in_words(&mut self, words: &[u8]) -> Roles {
        let hash = FxBuildHasher.hash_one(words);
        let slot = &mut self.known[hash as usize % REMEMBERED_LISTS];
        if slot.0 != hash {
            let (matcher, word_roles) = &*CLASS_MATCHER;
            *slot = (hash, matcher.find_iter(words).map(|found| word_roles[found.pattern()]).collect());
        }
        slot.1
    }
}

fn roles_by_element(tag: &TagToken<'_>) -> Roles {
    match tag.name.as_slice() {
        b"h1" => Roles::H1 | Roles::HEADING,
        b"h2" | b"h3" => Roles::HEADING,
        b"article" | b"main" => Roles::ARTICLE,
        b"aside" => Roles::ASIDE,
        b"b" | b"strong" => Roles::BOLD,
        b"nav" | b"figcaption" | b"blockquote" => ASIDE_OF_OTHERS,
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
    let Some(folder) = segments.find(|segment| is_authors_folder(segment)) else { return false };
    // In a Creative Commons address, a version follows "by".
    let is_page = |first: &u8| first.is_ascii_alphabetic() || first.is_ascii_digit() && folder != b"by";
    segments.next().and_then(<[u8]>::first).is_some_and(is_page)
}

fn is_authors_folder(segment: &[u8]) -> bool {
    matches!(
        segment,
        b"author"
            | b"authors"
            | b"autor"
            | b"autoren"
            | b"autorin"
            | b"autores"
            | b"autore"
            | b"autori"
            | b"autorzy"
            | b"auteur"
            | b"auteurs"
            | b"avtor"
            | b"by"
            | b"reporter"
            | b"reporters"
            | b"journalist"
            | b"journalists"
            | b"journaliste"
            | b"journalistes"
            | b"columnist"
            | b"columnists"
            | b"correspondents"
            | b"writer"
            | b"writers"
            | b"contributor"
            | b"contributors"
            | b"yazar"
            | b"penulis"
            | b"forfatter"
            | b"szerzo"
            | b"tac-gia"
    )
}

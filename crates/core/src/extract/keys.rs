//! Names the tags that extraction reads. The streaming pass keeps these and no others.

use std::borrow::Cow;
use std::mem::discriminant;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::precedence;
use super::scan::Attribute;

/// What a tag is looked up by, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// `<meta property>` or `<meta name>`.
    Meta(&'static str),
    /// `<link rel>`, by the whole of its value.
    Link(&'static str),
    /// A microdata property.
    Item(&'static str),
    Base,
    Refresh,
}

pub(super) const OG_IMAGE: Key = Key::Meta("og:image");
pub(super) const OG_IMAGE_URL: Key = Key::Meta("og:image:url");
pub(super) const OG_IMAGE_SECURE_URL: Key = Key::Meta("og:image:secure_url");
pub(super) const OG_IMAGE_ALT: Key = Key::Meta("og:image:alt");
pub(super) const ROBOTS: [Key; 2] = [Key::Meta("robots"), Key::Meta("googlebot")];
pub(super) const ITEM_NAME: Key = Key::Item("name");
pub(super) const ITEM_URLS: [Key; 2] = [Key::Item("contenturl"), Key::Item("url")];

/// Keys in one attribute, as in `property="og:title twitter:title"`.
const MAX_WORDS: usize = 8;

static BY_WORD: LazyLock<FxHashMap<&str, Vec<Key>>> = LazyLock::new(|| {
    let mut by_word: FxHashMap<&str, Vec<Key>> = FxHashMap::default();
    for key in precedence::keys().chain(ROBOTS).chain(ITEM_URLS).chain([OG_IMAGE_ALT, ITEM_NAME]) {
        by_word.entry(key.word()).or_default().push(key);
    }
    by_word
});

/// The keys that an element answers to, given its name and a way to read its attributes.
pub(super) fn of_element<'a>(name: &str, attribute: impl Fn(Attribute) -> Option<Cow<'a, str>>) -> Vec<Key> {
    let lower_case = |name| {
        attribute(name).map(|text| {
            if text.bytes().any(|byte| byte.is_ascii_uppercase()) { text.to_ascii_lowercase().into() } else { text }
        })
    };
    let mut keys = Vec::new();
    let mut add = |kind: fn(&'static str) -> Key, word: &str| {
        let key =
            BY_WORD.get(word).into_iter().flatten().copied().find(|key| discriminant(key) == discriminant(&kind("")));
        keys.extend(key.filter(|key| !keys.contains(key)));
    };
    match name {
        "meta" => {
            let names = [Attribute::Property, Attribute::Name].map(lower_case);
            let words = names.iter().flatten().flat_map(|names| names.split_ascii_whitespace());
            words.take(MAX_WORDS).for_each(|word| add(Key::Meta, word));
        }
        "link" => match lower_case(Attribute::Rel).unwrap_or_default() {
            rel if rel.contains(char::is_whitespace) => {
                add(Key::Link, &rel.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
            }
            rel => add(Key::Link, &rel),
        },
        _ => {}
    }
    if let Some(properties) = lower_case(Attribute::Itemprop) {
        properties.split_ascii_whitespace().take(MAX_WORDS).for_each(|word| add(Key::Item, word));
    }
    match name {
        "base" if attribute(Attribute::Href).is_some() => keys.push(Key::Base),
        "meta" if lower_case(Attribute::HttpEquiv).is_some_and(|kind| kind.trim() == "refresh") => {
            keys.push(Key::Refresh)
        }
        _ => {}
    }
    keys
}

impl Key {
    pub fn word(self) -> &'static str {
        match self {
            Self::Meta(word) | Self::Link(word) | Self::Item(word) => word,
            Self::Base => "base",
            Self::Refresh => "refresh",
        }
    }
}

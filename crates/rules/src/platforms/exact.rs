//! Finds tags as the platforms do that match one attribute letter for letter, and what they take where there is none.

use urlmeta_extract::Declaration;
use urlmeta_model::{Element, Fallback, KeyAttribute, Reading, Spelling, Tag};

use super::limits::PageLimit;
use super::reading::{Found, Origin, Reader};
use super::spec::{KeyIn, Pick, Quirk};

impl KeyIn {
    /// Whether a meta has `key` where it is wanted. `is_named_twice` is what [`Spelling`] says of it.
    pub(crate) fn matches(self, meta: Declaration<'_>, key: &str, is_named_twice: bool) -> bool {
        let is_in = |attribute| meta.attribute == attribute && meta.tag.key == key;
        match self {
            Self::Property => is_in(KeyAttribute::Property),
            Self::Name => name_of(meta, is_named_twice) == Some(key),
            Self::PropertyElseName => is_in(KeyAttribute::Property) || is_in(KeyAttribute::Name),
        }
    }
}

fn name_of(meta: Declaration<'_>, is_named_twice: bool) -> Option<&str> {
    let is_key = meta.attribute == KeyAttribute::Name || is_named_twice;
    meta.tag.name.as_deref().or(is_key.then_some(&meta.tag.key))
}

impl<'a> Reader<'_, 'a> {
    /// The page in the platform's encoding. Only a request that names the platform has that.
    pub fn reading(self) -> Option<&'a Reading> {
        self.details.particulars.extras.as_ref()?.reading(self.platform.decoder()?)
    }

    pub fn spelling(self, tag: &Tag) -> Option<&'a Spelling> {
        self.reading()?.spelling(tag)
    }

    /// In the platform's encoding, and with its white space.
    pub fn as_written(self, tag: &'a Tag) -> &'a str {
        self.spelling(tag).and_then(|spelling| spelling.value.as_deref()).unwrap_or(&tag.value)
    }

    /// The metas that have `key` in this way, the empty ones too.
    pub fn exact_metas(self, key_in: KeyIn, key: &'static str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        let is_void = key.starts_with("og:") && self.has_too_many_keys();
        self.declarations().metas(key).filter(move |&meta| {
            !is_void && key_in.matches(meta, key, self.is_named_twice(meta.tag)) && self.parses(meta.tag)
        })
    }

    pub fn exact(self, key_in: KeyIn, pick: Pick, key: &'static str) -> Option<Found<'a>> {
        let mut tags = self.exact_metas(key_in, key).map(|meta| meta.tag);
        let is_filled = |tag: &&'a Tag| !self.as_written(tag).is_empty();
        let tag = match pick {
            Pick::First => tags.next().filter(is_filled),
            Pick::Last => tags.rfind(|tag| self.has_content(tag)),
            Pick::LastFilled => tags.rfind(is_filled),
        };
        Some(self.found(tag?, Origin::Meta(key)))
    }

    /// The first meta with any of these keys that has a `content`.
    pub fn earliest_exact(self, key_in: KeyIn, keys: &[&'static str]) -> Option<Found<'a>> {
        let first = |key| Some((key, self.exact_metas(key_in, key).find(|meta| self.has_content(meta.tag))?));
        let (key, meta) = keys.iter().copied().filter_map(first).min_by_key(|(_, meta)| meta.index)?;
        Some(self.found(meta.tag, Origin::Meta(key)))
    }

    /// The first filled meta with `word` anywhere in its `name`, as `dc.description` has.
    pub fn name_containing(self, word: &'static str) -> Option<Found<'a>> {
        let has_word = |meta: &Declaration<'a>| {
            let name = name_of(*meta, self.is_named_twice(meta.tag));
            name.is_some_and(|name| name.to_ascii_lowercase().contains(word))
        };
        let mut metas = self.declarations().elements(Element::Meta).filter(has_word);
        let meta = metas.find(|meta| !self.as_written(meta.tag).is_empty())?;
        Some(self.found(meta.tag, Origin::Meta(word)))
    }

    /// The first link whose whole `rel` is this one, unless it is empty.
    pub fn exact_link(self, rel: &'static str) -> Option<Found<'a>> {
        let link = self.declarations().links(rel).find(|link| self.parses(link.tag))?;
        let origin = if rel == "image_src" { Origin::Meta(rel) } else { Origin::Guess("the icon") };
        (!link.tag.value.is_empty()).then(|| self.found(link.tag, origin))
    }

    pub fn last_title(self) -> Option<Found<'a>> {
        Some(self.found(self.parsed_titles().last()?, Origin::TitleElement))
    }

    pub fn all_titles(self) -> Option<Found<'a>> {
        let first = self.parsed_titles().next().map(|tag| self.found(tag, Origin::TitleElement));
        let Some(all) = self.reading().map(|reading| reading.all_titles.as_str()) else { return first };
        match first {
            Some(first) if first.written.trim() == all.trim() => Some(first),
            _ if all.trim().is_empty() => None,
            _ => Some(Found::elsewhere(all, Origin::Guess("every <title>, SVG included"))),
        }
    }

    pub fn title_or_heading(self) -> Option<Found<'a>> {
        let Some(reading) = self.reading() else { return self.all_titles() };
        let Fallback { element, value, .. } =
            reading.heading.as_ref().filter(|found| !found.value.trim().is_empty())?;
        let origin = if element == "title" { Origin::TitleElement } else { Origin::Guess("the first heading") };
        Some(Found::elsewhere(value, origin))
    }

    pub fn opening(self) -> Option<Found<'a>> {
        let text = &self.reading()?.opening;
        (!text.is_empty()).then(|| Found::elsewhere(text, Origin::Guess("the opening text")))
    }

    pub fn page_picture(self) -> Option<Found<'a>> {
        let picture = self.reading()?.picture.as_ref()?;
        let origin = match picture.element.as_str() {
            "meta" => "the microdata image",
            "img" => "an <img> of the page",
            _ => "the icon",
        };
        Some(Found::elsewhere(&picture.value, Origin::Guess(origin)))
    }

    /// Whether another Open Graph tag follows as many distinct ones as the platform takes.
    pub fn has_too_many_keys(self) -> bool {
        let most = self.platform.page_checks.iter().find_map(|check| match check.limit {
            PageLimit::OpenGraphKeysAtMost(most) => Some(most),
            _ => None,
        });
        let Some(most) = most else { return false };
        let mut keys: Vec<&str> = Vec::new();
        for meta in self.declarations().elements(Element::Meta) {
            let Tag { key, value, .. } = meta.tag;
            if meta.attribute != KeyAttribute::Property || !key.starts_with("og:") || value.is_empty() {
                continue;
            }
            if keys.len() == most {
                return true;
            }
            if !keys.contains(&key.as_str()) {
                keys.push(key);
            }
        }
        false
    }

    fn found(self, tag: &'a Tag, origin: Origin) -> Found<'a> {
        Found { written: self.as_written(tag), origin, tag: Some(tag) }
    }

    fn parsed_titles(self) -> impl Iterator<Item = &'a Tag> {
        self.declarations().elements(Element::Title).map(|title| title.tag).filter(move |tag| self.parses(tag))
    }

    fn parses(self, tag: &Tag) -> bool {
        let is_in_noscript = || self.spelling(tag).is_some_and(|spelling| spelling.in_noscript);
        self.sees(tag) && !(self.platform.has(Quirk::SkipsNoscript) && is_in_noscript())
    }

    fn is_named_twice(self, tag: &Tag) -> bool {
        self.spelling(tag).is_some_and(|spelling| spelling.named_twice)
    }

    fn has_content(self, tag: &Tag) -> bool {
        let without_content = &self.details.particulars.metas_without_content;
        !without_content.iter().any(|other| other.offset == tag.offset && other.length == tag.length)
    }
}

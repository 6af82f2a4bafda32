//! Carries out each kind of lookup that a platform's definition can name.

use serde_json::Value;
use urlmeta_extract::Tag;
use urlmeta_model::{Element, Fallback, Source};

use super::reading::{Found, Origin, Part, Reader};
use super::{gallery, json_ld};
use crate::platforms::spec::{KeyIn, Lookup, Quirk};

const SOCIAL_TEXT: [&str; 4] = ["og:title", "twitter:title", "og:description", "twitter:description"];

impl<'a> Reader<'_, 'a> {
    /// The first usable value in the platform's order.
    pub fn find(self, part: Part) -> Option<Found<'a>> {
        self.search(part.order(self.platform).lookups, part).filter(|found| self.is_usable(found, part))
    }

    /// What the platform finds before it looks at any tag.
    pub fn find_before_tags(self, part: Part) -> Option<Found<'a>> {
        let lookups = part.order(self.platform).lookups;
        let first_tag = lookups.iter().position(|lookup| lookup.is_a_tag()).unwrap_or(lookups.len());
        self.search(&lookups[..first_tag], part).filter(|found| self.is_usable(found, part))
    }

    /// What the platform finds before it looks at any JSON-LD.
    pub fn find_before_json_ld(self, part: Part) -> Option<Found<'a>> {
        let lookups = part.order(self.platform).lookups;
        let before = lookups.split(|lookup| matches!(lookup, Lookup::JsonLd(..))).next()?;
        self.search(before, part).filter(|found| self.is_usable(found, part))
    }

    /// The unusable value at which the platform gives up its search, if there is one.
    pub fn dead_end(self, part: Part) -> Option<Found<'a>> {
        self.search(part.order(self.platform).lookups, part).filter(|found| !self.is_usable(found, part))
    }

    /// The first text that `lookups` give, as the platform shows it.
    pub fn find_text(self, lookups: &[Lookup], max_chars: usize) -> String {
        self.find_in(lookups).map(|found| self.text(found, max_chars)).unwrap_or_default()
    }

    pub fn find_in(self, lookups: &[Lookup]) -> Option<Found<'a>> {
        self.search(lookups, Part::Title)
    }

    fn search(self, lookups: &[Lookup], part: Part) -> Option<Found<'a>> {
        let is_replaced = self.is_replaced_by_oembed();
        let lookups = lookups.iter().filter(|lookup| !is_replaced || matches!(lookup, Lookup::Oembed(_)));
        lookups.filter_map(|&lookup| self.look_up(lookup, part)).find(|found| self.ends_search(found, part))
    }

    fn look_up(self, lookup: Lookup, part: Part) -> Option<Found<'a>> {
        match lookup {
            Lookup::Meta(key) => self.meta(key, part, false).map(|(_, found)| found),
            Lookup::NamedMeta(key) => self.meta(key, part, true).map(|(_, found)| found),
            Lookup::Earliest(keys) => {
                let firsts = keys.iter().filter_map(|&key| self.meta(key, part, false));
                firsts.min_by_key(|(index, _)| *index).map(|(_, found)| found)
            }
            Lookup::TitleInHead if self.document.content.observations.is_title_outside_head => None,
            Lookup::TitleElement | Lookup::TitleInHead => {
                let mut titles = self.titles().map(|tag| self.found(tag, Origin::TitleElement));
                titles.find(|found| self.ends_search(found, part))
            }
            Lookup::PlainPair => self.plain_pair(part),
            Lookup::Oembed(member) => self.oembed_member(member, part),
            Lookup::SizedOembedThumbnail => self.sized_oembed_thumbnail(),
            Lookup::JsonLd(property, types) => self.json_ld(property, types, json_ld::text),
            Lookup::JsonLdName(property, types) => {
                self.json_ld(property, types, |named| json_ld::text(&json_ld::first(named)["name"]))
            }
            Lookup::JsonLdImage => self.json_ld_image(),
            Lookup::Address => Some(Found::elsewhere(self.document.content.url.as_str(), Origin::PageUrl)),
            Lookup::SharedAddress => Some(Found::elsewhere(self.shared_address(), Origin::PageUrl)),
            Lookup::Host => {
                Some(Found::elsewhere(self.document.content.url.as_str().split('/').nth(2)?, Origin::PageUrl))
            }
            Lookup::Exact(key_in, pick, key) => self.exact(key_in, pick, key),
            Lookup::EarliestExact(key_in, keys) => self.earliest_exact(key_in, keys),
            Lookup::NameContaining(word) => self.name_containing(word),
            Lookup::Link(rel) => self.exact_link(rel),
            Lookup::NearestToThumbnail => gallery::chosen(self)?.found(),
            Lookup::LastTitleElement => Some(self.found(self.titles().last()?, Origin::TitleElement)),
            Lookup::AllTitles => self.all_titles(),
            Lookup::TitleOrHeading => self.title_or_heading(),
            Lookup::Opening => self.opening(),
            Lookup::PagePicture => self.page_picture(),
        }
    }

    /// The first meta with any of these keys that has a `content`.
    fn earliest_exact(self, key_in: KeyIn, keys: &[&'static str]) -> Option<Found<'a>> {
        let first = |key| Some((key, self.exact_metas(key_in, key).find(|meta| meta.tag.has_content())?));
        let (key, meta) = keys.iter().copied().filter_map(first).min_by_key(|(_, meta)| meta.index)?;
        Some(self.found(meta.tag, Origin::Meta(key)))
    }

    /// The first filled meta with `word` anywhere in its `name`, as `dc.description` has.
    fn name_containing(self, word: &'static str) -> Option<Found<'a>> {
        let has_word = |meta: &&Tag| meta.name_attribute().is_some_and(|name| name.to_ascii_lowercase().contains(word));
        let meta = self.elements(Element::Meta).filter(has_word).find(|meta| !self.as_written(meta).is_empty())?;
        Some(self.found(meta, Origin::Meta(word)))
    }

    /// The first link whose whole `rel` is this one, unless it is empty.
    fn exact_link(self, rel: &'static str) -> Option<Found<'a>> {
        let link = self.declarations().links(rel).find(|link| self.parses(link.tag))?;
        let origin = if rel == "image_src" { Origin::Meta(rel) } else { Origin::Guess("the icon") };
        (!link.tag.value.is_empty()).then(|| self.found(link.tag, origin))
    }

    fn all_titles(self) -> Option<Found<'a>> {
        let first = self.titles().next().map(|tag| self.found(tag, Origin::TitleElement));
        let Some(all) = self.reading().map(|reading| reading.all_titles.as_str()) else { return first };
        match first {
            Some(first) if first.written.trim() == all.trim() => Some(first),
            _ if all.trim().is_empty() => None,
            _ => Some(Found::elsewhere(all, Origin::Guess("every <title>, SVG included"))),
        }
    }

    fn title_or_heading(self) -> Option<Found<'a>> {
        let Some(reading) = self.reading() else { return self.all_titles() };
        let Fallback { element, value, .. } =
            reading.heading.as_ref().filter(|found| !found.value.trim().is_empty())?;
        let origin = if element == "title" { Origin::TitleElement } else { Origin::Guess("the first heading") };
        Some(Found::elsewhere(value, origin))
    }

    fn opening(self) -> Option<Found<'a>> {
        let text = &self.reading()?.opening;
        (!text.is_empty()).then(|| Found::elsewhere(text, Origin::Guess("the opening text")))
    }

    fn page_picture(self) -> Option<Found<'a>> {
        let picture = self.reading()?.picture.as_ref()?;
        let origin = match picture.element.as_str() {
            "meta" => "the microdata image",
            "img" => "an <img> of the page",
            _ => "the icon",
        };
        Some(Found::elsewhere(&picture.value, Origin::Guess(origin)))
    }

    fn plain_pair(self, part: Part) -> Option<Found<'a>> {
        if SOCIAL_TEXT.iter().any(|key| self.has_meta(key)) {
            return None;
        }
        let title = self.titles().find(|tag| !tag.value.is_empty())?;
        let description = self.metas("description").next()?;
        if part == Part::Title {
            Some(self.found(title, Origin::TitleElement))
        } else {
            Some(self.found(description, Origin::Meta("description")))
        }
    }

    fn oembed_member(self, member: &str, part: Part) -> Option<Found<'a>> {
        let document = self.oembed()?;
        // A photo is its own thumbnail.
        let photo = if part == Part::Image && document["type"] == "photo" { document["url"].as_str() } else { None };
        Some(Found::elsewhere(photo.or(document[member].as_str())?, Origin::Oembed))
    }

    fn sized_oembed_thumbnail(self) -> Option<Found<'a>> {
        let document = self.oembed()?;
        if document["thumbnail_width"].is_null() || document["thumbnail_height"].is_null() {
            return None;
        }
        Some(Found::elsewhere(document["thumbnail_url"].as_str()?, Origin::Oembed))
    }

    /// Only the first node of one of `types` is read, whether or not it has the property.
    fn json_ld(self, property: &'static str, types: &[&str], text: fn(&Value) -> Option<&str>) -> Option<Found<'a>> {
        let decodes_first = self.platform.has(Quirk::DecodesTwice);
        for (index, (tag, block)) in
            self.elements(Element::Script).zip(&self.document.content.json_ld_blocks).enumerate()
        {
            let Some(node) = json_ld::node(block, types) else { continue };
            if self.sees(tag) && !(decodes_first && self.is_fragile(index)) {
                return Some(Found {
                    written: text(&node[property])?,
                    origin: Origin::JsonLd(property),
                    tag: Some(tag),
                });
            }
        }
        None
    }

    fn json_ld_image(self) -> Option<Found<'a>> {
        let image = self.document.content.images.iter().find(|image| image.sources.contains(&Source::JsonLd))?;
        Some(Found::elsewhere(&image.url, Origin::JsonLd("image")))
    }
}

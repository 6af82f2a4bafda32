//! Carries out each kind of lookup that a platform's definition can name.

use serde_json::Value;
use urlmeta_model::{Element, Source};

use super::reading::{Found, Origin, Part, Reader};
use super::spec::{Lookup, Quirk};
use super::{gallery, json_ld};

const SOCIAL_TEXT: [&str; 4] = ["og:title", "twitter:title", "og:description", "twitter:description"];

impl<'a> Reader<'_, 'a> {
    pub fn look_up(self, lookup: Lookup, part: Part) -> Option<Found<'a>> {
        match lookup {
            Lookup::Meta(key) => self.meta(key, part, false).map(|(_, found)| found),
            Lookup::NamedMeta(key) => self.meta(key, part, true).map(|(_, found)| found),
            Lookup::Earliest(keys) => {
                let firsts = keys.iter().filter_map(|&key| self.meta(key, part, false));
                firsts.min_by_key(|(index, _)| *index).map(|(_, found)| found)
            }
            Lookup::TitleInHead if self.details.particulars.title_outside_head => None,
            Lookup::TitleElement | Lookup::TitleInHead => {
                let mut titles = self.titles().map(|tag| Found::in_tag(tag, Origin::TitleElement));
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
            Lookup::Address => Some(Found::elsewhere(&self.details.response.url, Origin::PageUrl)),
            Lookup::SharedAddress => Some(Found::elsewhere(self.shared_address(), Origin::PageUrl)),
            Lookup::Host => Some(Found::elsewhere(self.details.response.url.split('/').nth(2)?, Origin::PageUrl)),
            Lookup::Exact(key_in, pick, key) => self.exact(key_in, pick, key),
            Lookup::EarliestExact(key_in, keys) => self.earliest_exact(key_in, keys),
            Lookup::NameContaining(word) => self.name_containing(word),
            Lookup::Link(rel) => self.exact_link(rel),
            Lookup::NearestToThumbnail => gallery::chosen(self)?.found(),
            Lookup::LastTitleElement => self.last_title(),
            Lookup::AllTitles => self.all_titles(),
            Lookup::TitleOrHeading => self.title_or_heading(),
            Lookup::Opening => self.opening(),
            Lookup::PagePicture => self.page_picture(),
        }
    }

    fn plain_pair(self, part: Part) -> Option<Found<'a>> {
        if SOCIAL_TEXT.iter().any(|key| self.has_meta(key)) {
            return None;
        }
        let title = self.titles().find(|tag| !tag.value.is_empty())?;
        let description = self.metas("description").next()?;
        if part == Part::Title {
            Some(Found::in_tag(title, Origin::TitleElement))
        } else {
            Some(Found::in_tag(description, Origin::Meta("description")))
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
        for (index, (tag, block)) in self.elements(Element::Script).zip(&self.details.json_ld).enumerate() {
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
        let image = self.details.images.iter().find(|image| image.sources.contains(&Source::JsonLd))?;
        Some(Found::elsewhere(&image.url, Origin::JsonLd("image")))
    }
}

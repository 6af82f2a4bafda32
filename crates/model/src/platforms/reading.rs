//! Finds the parts of a card in a page's details, the way one platform does.

use serde_json::Value;
use url::Url;

use super::rules::{Limit, Look, Order, Platform, Quirk};
use crate::{Details, Element, Source, Tag, address};

const SOCIAL_TEXT: [&str; 4] = ["og:title", "twitter:title", "og:description", "twitter:description"];
pub(super) const OEMBED: &str = "oEmbed";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Title,
    Description,
    Image,
}

/// A value, and where it was found.
#[derive(Clone)]
pub(super) struct Pick<'a> {
    pub written: &'a str,
    /// For an image, its full address.
    pub value: String,
    pub origin: String,
    pub tag: Option<&'a Tag>,
}

pub(super) struct Reader<'a> {
    pub platform: &'a Platform,
    pub details: &'a Details,
    /// The tags that the platform gets to see.
    tags: Vec<&'a Tag>,
    is_strict: bool,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Title, Self::Description, Self::Image];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Description => "description",
            Self::Image => "image",
        }
    }

    pub fn order(self, platform: &Platform) -> &Order {
        match self {
            Self::Title => &platform.title,
            Self::Description => &platform.description,
            Self::Image => &platform.image,
        }
    }
}

impl Limit {
    pub(super) fn hides(self, tag: &Tag) -> bool {
        match self {
            Self::TagsWithin(bytes) => (tag.offset + tag.length) as u64 > bytes,
            Self::TagsInHead => !tag.in_head,
            _ => false,
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(platform: &'a Platform, details: &'a Details, is_seen: impl Fn(&Tag) -> bool) -> Self {
        let tags = details.tags.iter().filter(|tag| is_seen(tag)).collect();
        Self { platform, details, tags, is_strict: platform.quirk(Quirk::StrictKeys).is_some() }
    }

    /// The same, but forgiving about how keys are written.
    pub fn lenient(&self) -> Self {
        Self { tags: self.tags.clone(), is_strict: false, ..*self }
    }

    /// The non-empty metas with this key.
    pub fn metas(&self, key: &'a str) -> impl DoubleEndedIterator<Item = &'a Tag> {
        self.tags.iter().copied().filter(move |tag| self.answers_to(tag, key))
    }

    pub fn pick(&self, part: Part) -> Option<Pick<'a>> {
        let from_oembed = |look: &&Look| !self.is_replaced_by_oembed() || matches!(look, Look::Oembed(_));
        let mut looks = part.order(self.platform).0.iter().filter(from_oembed);
        looks.find_map(|&look| {
            self.candidates(look, part).into_iter().find_map(|(written, origin, tag)| {
                let value = match part {
                    Part::Image => self.address(written)?,
                    _ => written.split_whitespace().collect::<Vec<_>>().join(" "),
                };
                (!value.is_empty()).then_some(Pick { written, value, origin, tag })
            })
        })
    }

    pub fn is_replaced_by_oembed(&self) -> bool {
        self.platform.quirk(Quirk::OembedReplacesTags).is_some() && self.oembed().is_some()
    }

    pub fn oembed(&self) -> Option<&'a Value> {
        let refuses_rich = self.platform.quirk(Quirk::OembedReplacesTags).is_some();
        self.details.oembed.as_ref().filter(|document| !refuses_rich || document["type"] != "rich")
    }

    fn answers_to(&self, tag: &Tag, key: &str) -> bool {
        let is_named = match self.is_strict {
            true => tag.name.as_ref().unwrap_or(&tag.key) == key,
            false => tag.name.iter().chain([&tag.key]).any(|name| name.eq_ignore_ascii_case(key)),
        };
        is_named && tag.element == Element::Meta && !tag.value.is_empty()
    }

    fn candidates(&self, look: Look, part: Part) -> Vec<(&'a str, String, Option<&'a Tag>)> {
        let tagged = |tag: &'a Tag, origin: &str| (tag.value.as_str(), origin.to_owned(), Some(tag));
        let untagged =
            |value: Option<&'a str>, origin: &str| Vec::from_iter(value.map(|v| (v, origin.to_owned(), None)));
        let elements = |element| self.tags.iter().copied().filter(move |tag| tag.element == element);
        match look {
            Look::Meta(key) => self.metas(key).map(|tag| tagged(tag, key)).collect(),
            Look::Earliest(keys) => (self.tags.iter())
                .filter_map(|tag| Some(tagged(tag, keys.iter().find(|key| self.answers_to(tag, key))?)))
                .collect(),
            Look::TitleElement => elements(Element::Title).map(|tag| tagged(tag, "<title>")).collect(),
            Look::PlainPair => {
                let has_social_text = SOCIAL_TEXT.iter().any(|key| self.metas(key).next().is_some());
                let title = elements(Element::Title).find(|tag| !tag.value.is_empty());
                match title.zip(self.metas("description").next()).filter(|_| !has_social_text) {
                    Some((title, _)) if part == Part::Title => vec![tagged(title, "<title>")],
                    Some((_, description)) => vec![tagged(description, "description")],
                    None => Vec::new(),
                }
            }
            Look::Oembed(member) => {
                let value = self.oembed().and_then(|document| {
                    // A photo is its own thumbnail.
                    let is_photo = part == Part::Image && document["type"] == "photo";
                    document["url"].as_str().filter(|_| is_photo).or(document[member].as_str())
                });
                untagged(value, OEMBED)
            }
            Look::SizedOembedThumbnail => {
                let is_sized =
                    |found: &&Value| !found["thumbnail_width"].is_null() && !found["thumbnail_height"].is_null();
                untagged(self.oembed().filter(is_sized).and_then(|found| found["thumbnail_url"].as_str()), OEMBED)
            }
            Look::JsonLd(property, types) => {
                let scripts = self.details.tags.iter().filter(|tag| tag.element == Element::Script);
                let blocks = scripts.zip(&self.details.json_ld);
                let seen = blocks.filter(|(tag, _)| self.tags.iter().any(|seen| std::ptr::eq(*seen, *tag)));
                let node = seen
                    .flat_map(|(tag, block)| {
                        block
                            .as_array()
                            .map_or(std::slice::from_ref(block), Vec::as_slice)
                            .iter()
                            .map(move |n| (tag, n))
                    })
                    .find(|(_, node)| node["@type"].as_str().is_some_and(|kind| types.contains(&kind)));
                let value = |(tag, node): (&'a Tag, &'a Value)| {
                    let text = node[property].as_str().or(node[property]["@value"].as_str())?;
                    Some((text, format!("JSON-LD {property}"), Some(tag)))
                };
                Vec::from_iter(node.and_then(value))
            }
            Look::JsonLdImage => {
                let image = self.details.images.iter().find(|image| image.sources.contains(&Source::JsonLd));
                untagged(image.map(|image| image.url.as_str()), "JSON-LD image")
            }
            Look::Address => untagged(Some(&self.details.response.url), "URL"),
        }
    }

    fn address(&self, written: &str) -> Option<String> {
        let base = Url::parse(&self.details.response.base_url).ok();
        let url = Url::options().base_url(base.as_ref()).parse(written).ok()?;
        let is_usable = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= address::MAX_CHARS;
        (is_usable && !written.trim().is_empty()).then(|| url.into())
    }
}

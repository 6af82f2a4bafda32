//! The tags of a parsed document, by key and in document order.

use std::borrow::Cow;

use scraper::{ElementRef, Html};

use super::keys::{self, Key};
use super::scan::POSITION_ATTRIBUTE;
use super::{schema, text};

const XHTML: &str = "http://www.w3.org/1999/xhtml";

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Tags {
    pub title: Option<String>,
    pub all: Vec<Tag>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Tag {
    pub key: Key,
    pub value: String,
    /// Its place in the outline, for microdata.
    pub position: Option<usize>,
}

impl Tags {
    pub fn read(document: &Html) -> Self {
        let mut tags = Self::default();
        for element in
            document.root_element().descendent_elements().filter(|element| &*element.value().name.ns == XHTML)
        {
            if element.value().name() == "title" && tags.title.is_none() {
                tags.title =
                    Some(text::one_line(&element.text().collect::<String>())).filter(|title| !title.is_empty());
            }
            let position = element.attr(POSITION_ATTRIBUTE).and_then(|position| position.parse().ok());
            tags.all.extend(
                keys_of(element).into_iter().filter_map(|key| Some(Tag { key, value: value(element, key)?, position })),
            );
        }
        tags
    }

    pub fn get(&self, key: Key) -> impl Iterator<Item = &Tag> {
        self.all.iter().filter(move |tag| tag.key == key)
    }

    pub fn values(&self, key: Key) -> impl Iterator<Item = &str> {
        self.get(key).map(|tag| tag.value.as_str())
    }

    /// The `og:image:alt` values of each Open Graph image that `is_chosen` accepts.
    pub fn og_image_alts(&self, is_chosen: impl Fn(&str) -> bool) -> Vec<&str> {
        #[derive(Default)]
        struct Image<'a> {
            keys: Vec<Key>,
            is_chosen: bool,
            alts: Vec<&'a str>,
        }
        // An alt before any image belongs to the first.
        let mut images = vec![Image::default()];
        for tag in &self.all {
            let is_address = [keys::OG_IMAGE, keys::OG_IMAGE_URL, keys::OG_IMAGE_SECURE_URL].contains(&tag.key);
            if is_address && images.last().is_some_and(|image| image.keys.contains(&tag.key)) {
                images.push(Image::default());
            }
            match images.last_mut() {
                Some(image) if is_address => {
                    image.keys.push(tag.key);
                    image.is_chosen |= is_chosen(&tag.value);
                }
                Some(image) if tag.key == keys::OG_IMAGE_ALT => image.alts.push(&tag.value),
                _ => {}
            }
        }
        images
            .into_iter()
            .filter(|image| image.is_chosen || image.keys.is_empty())
            .flat_map(|image| image.alts)
            .collect()
    }
}

fn keys_of(element: ElementRef<'_>) -> Vec<Key> {
    keys::of_element(element.value().name(), |attribute| element.attr(attribute.name()).map(Cow::Borrowed))
}

fn value(element: ElementRef<'_>, key: Key) -> Option<String> {
    match key {
        Key::Meta(_) | Key::Refresh => Some(element.attr("content").unwrap_or_default().to_owned()),
        Key::Link(_) | Key::Base => element.attr("href").map(str::to_owned),
        _ if key == keys::ITEM_NAME || keys::ITEM_URLS.contains(&key) || !describes_the_page(element) => None,
        Key::Item("image" | "thumbnailurl") => {
            let mut holders =
                [element].into_iter().chain(keys::ITEM_URLS.into_iter().filter_map(|key| property(element, key)));
            holders
                .find_map(|holder| ["content", "src", "href"].iter().find_map(|name| holder.attr(name)))
                .map(str::to_owned)
        }
        Key::Item(_) => {
            let holder = property(element, keys::ITEM_NAME).unwrap_or(element);
            let attribute = holder.attr("content").or(holder.attr("datetime"));
            Some(text::one_line(&attribute.map_or_else(|| holder.text().collect(), str::to_owned)))
        }
    }
}

/// The element that holds a property of `item`, such as an author's name.
fn property(item: ElementRef<'_>, key: Key) -> Option<ElementRef<'_>> {
    let is_own = |holder: &ElementRef<'_>| item.attr("itemscope").is_none() || scopes(*holder).next() == Some(item);
    item.descendent_elements().skip(1).find(|holder| keys_of(*holder).contains(&key) && is_own(holder))
}

/// False for a property of a comment, a publisher, a breadcrumb and the like.
fn describes_the_page(element: ElementRef<'_>) -> bool {
    let mut scopes = scopes(element);
    let kind = |scope: ElementRef<'_>| scope.attr("itemtype").map(schema::short_name).map(str::to_owned);
    let is_content = |scope| kind(scope).is_none_or(|kind| schema::rank(&kind).is_some());
    let is_part = |scope: ElementRef<'_>| {
        scope.attr("itemprop").is_some_and(|name| ["review", "comment", "itemListElement"].contains(&name.trim()))
    };
    scopes.next().is_none_or(|nearest| is_content(nearest) && !is_part(nearest) && !scopes.any(is_part))
}

fn scopes(element: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    element.ancestors().filter_map(ElementRef::wrap).filter(|ancestor| ancestor.attr("itemscope").is_some())
}

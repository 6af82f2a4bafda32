//! Picks one of a page's several Open Graph images by its size, as Mattermost does.

use url::Url;
use urlmeta_extract::Tag;

use super::reading::{Found, Origin, Reader};
use crate::platforms::spec::KeyIn;

pub(super) const MAX_IMAGES: usize = 5;
const THUMBNAIL_PIXELS: i64 = 80;
const KEYS: [&str; 6] =
    ["og:image", "og:image:url", "og:image:secure_url", "og:image:type", "og:image:width", "og:image:height"];

/// An image, with the tags after it that describe it.
#[derive(Clone, Copy, Default)]
pub(super) struct GalleryEntry<'a> {
    plain: Option<Found<'a>>,
    secure: Option<Found<'a>>,
    media_type: &'a str,
    width: Option<u32>,
    height: Option<u32>,
}

impl<'a> GalleryEntry<'a> {
    pub fn found(&self) -> Option<Found<'a>> {
        self.secure.or(self.plain)
    }

    /// By its address or its declared type.
    pub fn is_named_svg(&self) -> bool {
        let ends_in_svg = |found: &Found<'_>| {
            let path = found.written.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
            path.ends_with(".svg") || path.ends_with(".svgz")
        };
        self.media_type.starts_with("image/svg+xml") || self.plain.iter().chain(&self.secure).any(ends_in_svg)
    }

    /// As declared, or else as measured.
    pub fn size(&self, reader: Reader<'_, 'a>) -> Option<(u32, u32)> {
        let probe = self.url(reader).and_then(|url| reader.image(&url)).map(|image| &image.probe);
        let width = self.width.or(probe.and_then(|probe| probe.width));
        let height = self.height.or(probe.and_then(|probe| probe.height));
        width.zip(height)
    }

    fn url(&self, reader: Reader<'_, 'a>) -> Option<Url> {
        reader.address(&self.found()?)
    }
}

/// The one nearest to a thumbnail's size. One that cannot be measured counts as the smallest. An SVG is the last resort.
pub(super) fn chosen<'a>(reader: Reader<'_, 'a>) -> Option<GalleryEntry<'a>> {
    let distance = |entry: &GalleryEntry<'a>| {
        let (width, height) = entry.size(reader).map_or((-1, -1), |(width, height)| (width.into(), height.into()));
        let squared = |side: i64| i128::from(side - THUMBNAIL_PIXELS).pow(2);
        squared(width) + squared(height)
    };
    let entries = entries(reader);
    let candidates = || entries.iter().filter(|entry| !entry.is_named_svg());
    // The platform measures them all. Where urlmeta did not, it must not prefer one for that.
    let is_known = |entry: &&GalleryEntry<'a>| entry.size(reader).is_some() || is_broken(reader, entry);
    candidates()
        .filter(is_known)
        .min_by_key(|entry| distance(entry))
        .or(candidates().next())
        .or(entries.first())
        .copied()
}

/// The images that must be measured before one can be chosen.
pub(super) fn unsized_images(reader: Reader<'_, '_>) -> Vec<Url> {
    let mut entries = entries(reader);
    entries.retain(|entry| !entry.is_named_svg() && entry.width.zip(entry.height).is_none());
    entries.iter().filter_map(|entry| entry.url(reader)).collect()
}

fn is_broken<'a>(reader: Reader<'_, 'a>, entry: &GalleryEntry<'a>) -> bool {
    entry.url(reader).and_then(|url| reader.image(&url)).is_some_and(|image| image.is_broken())
}

fn entries<'a>(reader: Reader<'_, 'a>) -> Vec<GalleryEntry<'a>> {
    let mut metas: Vec<(usize, &'static str, &'a Tag)> = Vec::new();
    for key in KEYS {
        metas.extend(reader.exact_metas(KeyIn::Property, key).map(|meta| (meta.index, key, meta.tag)));
    }
    metas.sort_by_key(|(index, ..)| *index);

    let mut entries = vec![GalleryEntry::default()];
    for (_, key, tag) in metas {
        let value = tag.value.as_str();
        let found = (!value.is_empty()).then_some(Found { written: value, origin: Origin::Meta(key), tag: Some(tag) });
        let is_address = matches!(key, "og:image" | "og:image:url");
        let last_address = entries.last().and_then(|entry| entry.plain);
        if is_address && last_address.is_some_and(|last| last.written != value) {
            entries.push(GalleryEntry::default());
        }
        let Some(entry) = entries.last_mut() else { continue };
        let pixels = value.parse().ok().filter(|pixels| *pixels > 0);
        match key {
            "og:image:secure_url" => entry.secure = found,
            "og:image:type" => entry.media_type = value,
            "og:image:width" => entry.width = pixels,
            "og:image:height" => entry.height = pixels,
            _ => entry.plain = entry.plain.or(found),
        }
    }
    entries.truncate(MAX_IMAGES);
    entries.retain(|entry| entry.found().is_some());
    entries
}

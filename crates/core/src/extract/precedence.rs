//! Where each field is looked for, in order. The first usable value wins, and its source follows from the lookup.

use urlmeta_model::{Field, Source};

use self::Lookup::*;
use super::keys::{self, Key, Key::Item, Key::Link, Key::Meta};

#[derive(Clone, Copy)]
pub(super) enum Lookup {
    /// Each tag with this key is a candidate.
    Tag(Key),
    /// The tags with this key are one candidate together, as an article's authors are.
    AllTags(Key),
    OgImageAlt,
    JsonLd(&'static [&'static str]),
    JsonLdImage,
    JsonLdCaption,
    JsonLdSiteName,
    JsonLdAuthors,
    JsonLdKeywords,
    TitleElement,
    RelAuthor,
    FirstHeading,
    HostName,
    DefaultFavicon,
    Byline,
    Dateline,
}

pub(super) fn order(field: Field) -> &'static [Lookup] {
    match field {
        Field::Title => &[
            Tag(Meta("og:title")),
            Tag(Meta("twitter:title")),
            JsonLd(&["headline", "name"]),
            TitleElement,
            FirstHeading,
        ],
        Field::Description => &[
            Tag(Meta("og:description")),
            Tag(Meta("twitter:description")),
            JsonLd(&["description"]),
            Tag(Meta("description")),
        ],
        Field::Image => &[
            Tag(keys::OG_IMAGE),
            Tag(keys::OG_IMAGE_URL),
            Tag(keys::OG_IMAGE_SECURE_URL),
            Tag(Meta("twitter:image")),
            Tag(Meta("twitter:image:src")),
            JsonLdImage,
            Tag(Link("image_src")),
            Tag(Item("image")),
            Tag(Item("thumbnailurl")),
        ],
        Field::ImageAlt => &[OgImageAlt, Tag(Meta("twitter:image:alt")), JsonLdCaption],
        Field::SiteName => &[Tag(Meta("og:site_name")), JsonLdSiteName, Tag(Meta("application-name")), HostName],
        Field::Favicon => &[
            Tag(Link("icon")),
            Tag(Link("shortcut icon")),
            Tag(Link("alternate icon")),
            Tag(Link("apple-touch-icon")),
            Tag(Link("mask-icon")),
            DefaultFavicon,
        ],
        Field::Type => &[Tag(Meta("og:type"))],
        Field::Author => &[
            AllTags(Meta("article:author")),
            AllTags(Meta("og:article:author")),
            JsonLdAuthors,
            Tag(Meta("author")),
            AllTags(Meta("dc.creator")),
            AllTags(Meta("dc:creator")),
            AllTags(Meta("dcterms.creator")),
            AllTags(Meta("citation_author")),
            AllTags(Item("author")),
            RelAuthor,
            Byline,
        ],
        Field::PublishedAt => &[
            Tag(Meta("article:published_time")),
            JsonLd(&["datePublished"]),
            Tag(Meta("og:article:published_time")),
            Tag(Meta("og:published_time")),
            Tag(Meta("article:published")),
            Tag(Meta("article:published_date")),
            Tag(Meta("article.published")),
            Tag(Meta("datepublished")),
            Tag(Meta("pubdate")),
            Tag(Meta("publishdate")),
            Tag(Meta("publish-date")),
            Tag(Meta("publish_date")),
            Tag(Meta("published_time")),
            Tag(Meta("published_at")),
            Tag(Meta("publication_date")),
            Tag(Meta("parsely-pub-date")),
            Tag(Meta("sailthru.date")),
            Tag(Meta("date")),
            Tag(Meta("dc.date.issued")),
            Tag(Meta("dcterms.issued")),
            Tag(Meta("dc.date.created")),
            Tag(Meta("dcterms.created")),
            Tag(Meta("dc.date")),
            Tag(Meta("dc:date")),
            Tag(Meta("dcterms.date")),
            Tag(Meta("citation_publication_date")),
            Tag(Meta("citation_date")),
            Tag(Meta("citation_online_date")),
            Tag(Item("datepublished")),
            Dateline,
        ],
        Field::CanonicalUrl => &[Tag(Meta("og:url")), Tag(Link("canonical"))],
        Field::Locale => &[Tag(Meta("og:locale"))],
        Field::ThemeColor => &[Tag(Meta("theme-color"))],
        Field::Keywords => &[AllTags(Meta("article:tag")), JsonLdKeywords, Tag(Meta("keywords"))],
    }
}

/// Every key that some field is looked up by.
pub(super) fn keys() -> impl Iterator<Item = Key> {
    Field::ALL.iter().flat_map(|&field| order(field)).filter_map(|lookup| lookup.key())
}

impl Lookup {
    pub fn key(self) -> Option<Key> {
        match self {
            Tag(key) | AllTags(key) => Some(key),
            _ => None,
        }
    }

    pub fn source(self) -> Source {
        match self {
            Tag(Meta(key)) | AllTags(Meta(key)) if key.starts_with("og:") || key.starts_with("article:") => Source::Og,
            Tag(Meta(key)) if key.starts_with("twitter:") => Source::Twitter,
            OgImageAlt => Source::Og,
            JsonLd(_) | JsonLdImage | JsonLdCaption | JsonLdSiteName | JsonLdAuthors | JsonLdKeywords => Source::JsonLd,
            Tag(_) | AllTags(_) | TitleElement | RelAuthor => Source::Html,
            FirstHeading | HostName | DefaultFavicon | Byline | Dateline => Source::Derived,
        }
    }
}

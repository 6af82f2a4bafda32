//! Where each field is looked for, in order. The first usable value wins, and its source follows from the lookup.

use std::sync::LazyLock;

use urlmeta_model::{Field, Source};

use self::FieldLookup::*;
use self::TagKey::{Item, Link, Meta};
use crate::schema::PropertyName;

pub(crate) const ROBOTS: [&str; 2] = ["robots", "googlebot"];
/// What cards are made from, beside the tags of the fields.
const CARD_METAS: [&str; 18] = [
    "og:author",
    "og:author:username",
    "og:image:alt",
    "og:image:width",
    "og:image:height",
    "og:image:type",
    "og:video",
    "og:video:url",
    "og:video:secure_url",
    "og:video:type",
    "twitter:card",
    "twitter:url",
    "twitter:player",
    "twitter:player:width",
    "twitter:player:height",
    "twitter:player:stream",
    "twitter:image:width",
    "twitter:image:height",
];

/// What a tag is looked up by, in lower case.
#[derive(Clone, Copy)]
pub(crate) enum TagKey {
    /// `<meta property>` or `<meta name>`.
    Meta(&'static str),
    /// `<link rel>`, by the whole of its value.
    Link(&'static str),
    /// A microdata property.
    Item(PropertyName),
}

#[derive(Clone, Copy)]
pub(crate) enum FieldLookup {
    /// Each tag with this key is a candidate.
    Tag(TagKey),
    /// The tags with this key are one candidate together, as an article's authors are.
    AllTags(TagKey),
    OgImageAlt,
    JsonLd(&'static [&'static str]),
    JsonLdTitle,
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
    Dateline,
}

pub(crate) fn order(field: Field) -> &'static [FieldLookup] {
    match field {
        Field::Title => &[Tag(Meta("og:title")), Tag(Meta("twitter:title")), JsonLdTitle, TitleElement, FirstHeading],
        Field::Description => &[
            Tag(Meta("og:description")),
            Tag(Meta("twitter:description")),
            JsonLd(&["description"]),
            Tag(Meta("description")),
        ],
        Field::Image => &[
            Tag(Meta("og:image")),
            Tag(Meta("og:image:url")),
            Tag(Meta("og:image:secure_url")),
            Tag(Meta("twitter:image")),
            Tag(Meta("twitter:image:src")),
            JsonLdImage,
            Tag(Link("image_src")),
            Tag(Item(PropertyName::Image)),
            Tag(Item(PropertyName::ThumbnailUrl)),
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
        // `authors.rs` weighs these against each other and against the page's bylines.
        Field::Author => &[
            AllTags(Meta("article:author")),
            AllTags(Meta("og:article:author")),
            JsonLdAuthors,
            Tag(Meta("author")),
            AllTags(Meta("dc.creator")),
            AllTags(Meta("dc:creator")),
            AllTags(Meta("dcterms.creator")),
            AllTags(Meta("citation_author")),
            AllTags(Meta("parsely-author")),
            AllTags(Meta("sailthru.author")),
            AllTags(Meta("cxenseparse:author")),
            Tag(Meta("articleauthor")),
            Tag(Meta("byl")),
            AllTags(Item(PropertyName::Author)),
            AllTags(Meta("og:author")),
            RelAuthor,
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
            Tag(Item(PropertyName::DatePublished)),
            Dateline,
        ],
        Field::CanonicalUrl => &[Tag(Meta("og:url")), Tag(Link("canonical"))],
        Field::Locale => &[Tag(Meta("og:locale"))],
        Field::ThemeColor => &[Tag(Meta("theme-color"))],
        Field::Keywords => &[AllTags(Meta("article:tag")), JsonLdKeywords, Tag(Meta("keywords"))],
    }
}

/// The key as the tables here have it, if a field or a card is made from metas with `key`.
pub(crate) fn read_meta(key: &str) -> Option<&'static str> {
    static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let field_metas = keys().filter_map(|key| if let Meta(name) = key { Some(name) } else { None });
        field_metas.chain(ROBOTS).chain(CARD_METAS).collect()
    });
    KEYS.iter().copied().find(|known| known.eq_ignore_ascii_case(key))
}

/// The same for links with `rel`.
pub(crate) fn read_link(rel: &str) -> Option<&'static str> {
    static RELS: LazyLock<Vec<&str>> =
        LazyLock::new(|| keys().filter_map(|key| if let Link(rel) = key { Some(rel) } else { None }).collect());
    RELS.iter().copied().find(|known| known.eq_ignore_ascii_case(rel))
}

/// Every key that some field is looked up by.
fn keys() -> impl Iterator<Item = TagKey> {
    let lookups = Field::ALL.iter().flat_map(|&field| order(field));
    lookups.filter_map(|lookup| match lookup {
        Tag(key) | AllTags(key) => Some(*key),
        _ => None,
    })
}

impl FieldLookup {
    pub fn source(self) -> Source {
        match self {
            Tag(Meta(key)) | AllTags(Meta(key)) if key.starts_with("og:") || key.starts_with("article:") => Source::Og,
            Tag(Meta(key)) if key.starts_with("twitter:") => Source::Twitter,
            OgImageAlt => Source::Og,
            JsonLd(_) | JsonLdTitle | JsonLdImage | JsonLdCaption | JsonLdSiteName | JsonLdAuthors | JsonLdKeywords => {
                Source::JsonLd
            }
            Tag(_) | AllTags(_) | TitleElement | RelAuthor => Source::Html,
            FirstHeading | HostName | DefaultFavicon | Dateline => Source::Derived,
        }
    }
}

//! Which schema.org types can be what a page is about, and which of their properties are read.

/// The microdata properties that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PropertyName {
    Image,
    ThumbnailUrl,
    Author,
    DatePublished,
}

impl PropertyName {
    pub fn is_address(self) -> bool {
        matches!(self, Self::Image | Self::ThumbnailUrl)
    }
}

/// Lower is more likely the page's main entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Article,
    /// A product, a recipe, an event and the like.
    Subject,
    WebPage,
    /// As often embedded in a page as it is the page's subject.
    Media,
    /// A place, a service or any other thing that is not known to be about something else.
    Other,
}

const SUBJECTS: [&str; 20] = [
    "product",
    "productgroup",
    "individualproduct",
    "productmodel",
    "vehicle",
    "car",
    "recipe",
    "howto",
    "book",
    "movie",
    "course",
    "dataset",
    "question",
    "review",
    "creativework",
    "videogame",
    "tvseries",
    "musicalbum",
    "softwaresourcecode",
    "festival",
];

/// The endings of types that describe the site, its makers or a page's furniture.
const NEVER_THE_SUBJECT: &str = "organization corporation ngo person website brand list listitem imageobject comment \
    action element wpheader wpfooter wpsidebar wpadblock address point rating offer answer thing specification";

pub(crate) fn may_be_the_subject(kind: &str) -> bool {
    let kind = kind.to_ascii_lowercase();
    !NEVER_THE_SUBJECT.split(' ').any(|ending| kind.ends_with(ending))
}

/// `None` for types that are not known to be content.
pub(crate) fn rank(kind: &str) -> Option<Rank> {
    let kind = kind.to_ascii_lowercase();
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| kind.ends_with(ending));
    match kind.as_str() {
        "report" | "blogpost" => Some(Rank::Article),
        "videoobject" | "audioobject" | "blog" => Some(Rank::Media),
        _ if ends_with(&["article", "posting"]) => Some(Rank::Article),
        _ if ends_with(&["page", "gallery"]) => Some(Rank::WebPage),
        other => {
            (SUBJECTS.contains(&other) || ends_with(&["event", "application", "episode"])).then_some(Rank::Subject)
        }
    }
}

/// `Article` from `https://schema.org/Article` or `schema:Article`.
pub(crate) fn short_name(kind: &str) -> &str {
    kind.trim().trim_end_matches('/').rsplit(['/', ':', '#']).next().unwrap_or_default()
}

pub(crate) fn is_product(kind: &str) -> bool {
    let products = ["product", "productgroup", "individualproduct", "productmodel", "vehicle", "car"];
    products.iter().any(|product| product.eq_ignore_ascii_case(kind))
}

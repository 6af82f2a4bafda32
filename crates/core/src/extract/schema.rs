//! Which schema.org types can be what a page is about.

/// Lower is more likely the page's main entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Article,
    /// A product, a recipe, an event and the like.
    Subject,
    WebPage,
    /// As often embedded in a page as it is the page's subject.
    Media,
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

/// `None` for types that describe something else: a breadcrumb, the publisher, a picture.
pub(super) fn rank(kind: &str) -> Option<Rank> {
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
pub(super) fn short_name(kind: &str) -> &str {
    kind.trim().trim_end_matches('/').rsplit(['/', ':', '#']).next().unwrap_or_default()
}

use super::prelude::*;

const REQUEST: Reference = source_code(
    "https://github.com/LemmyNet/lemmy/blob/0252742e27108e29b940dc81d6a3da4a3fb30796/crates/api/api_utils/src/request.rs",
);
const EDIT: Reference = source_code(
    "https://github.com/LemmyNet/lemmy/blob/439734dd638a2c06a2f907beab7dcf4646e88f86/crates/api/api_crud/src/post/update.rs",
);
const PARSER: Reference = source_code("https://crates.io/crates/webpage/2.1.0");

const VIDEO: &[&str] = &["og:video", "og:video:url"];

pub(super) const PLATFORM: Platform = Platform {
    id: "lemmy",
    name: "Lemmy",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Lemmy/1.0.0; +https://lemmy.example", REQUEST),
        headers: &[],
        range: Some((MIB - 1, REQUEST)),
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Decodes(Decoder::MetaCharset), REQUEST),
        (Quirk::TakesAnyValue, REQUEST),
        (Quirk::SkipsNoscript, PARSER),
        (Quirk::ResolvesAgainstPage, REQUEST),
        (Quirk::Player(VIDEO, "Lemmy stores the first og:video with the post, for embedding."), REQUEST),
    ],
    title: order(&[Exact(PropertyElseName, Last, "og:title"), LastTitleElement], PARSER),
    description: order(
        &[Exact(PropertyElseName, Last, "og:description"), Exact(PropertyElseName, Last, "description")],
        PARSER,
    ),
    image: order(&[EarliestExact(PropertyElseName, &["og:image", "og:image:url"])], PARSER),
    site_name: &[],
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Small), REQUEST),
    page_checks: &[
        loses_card(RedirectsAtMost(1), REQUEST),
        loses_card(RedirectsAbsolute, REQUEST),
        loses_tags(TagsWithin(MIB), REQUEST),
        loses_tags(TagsInParsedHead, PARSER),
        warns(ReadAsMeant, REQUEST),
    ],
    image_checks: &[],
    files: &[
        (FileKind::Image, FilePreview::Picture, REQUEST),
        (FileKind::Video, FilePreview::TypeOnly, REQUEST),
        (FileKind::Audio, FilePreview::TypeOnly, REQUEST),
        (FileKind::Other, FilePreview::TypeOnly, REQUEST),
    ],
    refresh: ("Edit the post: the server then fetches the page again.", EDIT),
    notes: &[
        "These are the rules of Lemmy 1.0; older servers may differ. The client decides the layout, which is taken to be a thumbnail.",
    ],
};

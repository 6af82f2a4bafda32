use super::*;

const CARD: Reference = source_code(
    "https://github.com/bluesky-social/social-app/blob/05d1400de736aeaac2689374f86d3a80b78c7c92/src/components/Post/Embed/ExternalEmbed/index.tsx",
);
const LEXICON: Reference = source_code(
    "https://github.com/bluesky-social/atproto/blob/0a6cd8ed348aab7835c186be09e29a115e9ffb5c/lexicons/app/bsky/embed/external.json",
);
const RATIO: Reference = source_code(
    "https://github.com/bluesky-social/social-app/blob/05d1400de736aeaac2689374f86d3a80b78c7c92/src/components/Post/Embed/useThumbAspectRatio.ts",
);
const AGENT: Reference = reported("https://github.com/bluesky-social/social-app/issues/6521");
const ROBOTS: Reference = reported("https://opengraphplus.com/consumers/bluesky/issues/card-not-generating");
const TAGS: Reference = reported("https://opengraphplus.com/consumers/bluesky/tags");
const DOWNLOADS: Reference = reported("https://github.com/bluesky-social/social-app/issues/4962");
const CACHE: Reference = reported("https://opengraphplus.com/consumers/bluesky/caching");

pub(super) const PLATFORM: Platform = Platform {
    id: "bluesky",
    name: "Bluesky",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mozilla/5.0 (compatible; Bluesky Cardyb/1.1)", AGENT),
        range: None,
        robots_token: Some(("BlueskyPreviewBot", ROBOTS)),
        is_verified_by_address: false,
    },
    quirks: &[],
    title: order(&[Meta("og:title"), Meta("twitter:title"), TitleElement, Address], TAGS),
    description: order(&[Meta("og:description"), Meta("twitter:description"), Meta("description")], TAGS),
    image: order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Large), CARD),
    page_checks: &[],
    image_checks: &[
        // The app compresses a picture to fit, so only posts made through the API meet these two.
        warns(ImageBytesAtMost(MB), LEXICON),
        warns(ImageServedAsImage, LEXICON),
        warns(ImageNotADownload, DOWNLOADS),
        warns(TallerAtMost(2), RATIO),
    ],
    refresh: ("The card is stored in the post: delete it and post again.", CACHE),
    notes: &["No source says how much of a page Bluesky reads."],
};

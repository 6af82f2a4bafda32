use super::*;

const CARD: Cite = source(
    "https://github.com/bluesky-social/social-app/blob/05d1400de736aeaac2689374f86d3a80b78c7c92/src/components/Post/Embed/ExternalEmbed/index.tsx",
);
const LEXICON: Cite = source(
    "https://github.com/bluesky-social/atproto/blob/0a6cd8ed348aab7835c186be09e29a115e9ffb5c/lexicons/app/bsky/embed/external.json",
);
const RATIO: Cite = source(
    "https://github.com/bluesky-social/social-app/blob/05d1400de736aeaac2689374f86d3a80b78c7c92/src/components/Post/Embed/useThumbAspectRatio.ts",
);
const AGENT: Cite = reported("https://github.com/bluesky-social/social-app/issues/6521");
const ROBOTS: Cite = reported("https://opengraphplus.com/consumers/bluesky/issues/card-not-generating");
const TAGS: Cite = reported("https://opengraphplus.com/consumers/bluesky/tags");
const DOWNLOADS: Cite = reported("https://github.com/bluesky-social/social-app/issues/4962");
const CACHE: Cite = reported("https://opengraphplus.com/consumers/bluesky/caching");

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
    title: Order(&[Meta("og:title"), Meta("twitter:title"), TitleElement, Address], TAGS),
    description: Order(&[Meta("og:description"), Meta("twitter:description"), Meta("description")], TAGS),
    image: Order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    needs: Needs::Anything,
    layout: (Layout::Always(Card::Large), CARD),
    checks: &[
        // The app compresses a picture to fit, so only posts made through the API meet these two.
        warns(ImageBytesAtMost(MB), LEXICON),
        warns(ImageServedAsImage, LEXICON),
        warns(ImageNotADownload, DOWNLOADS),
        warns(TallerAtMost(2), RATIO),
    ],
    refresh: ("The card is stored in the post: delete it and post again.", CACHE),
    unknown: &["No source says how much of a page Bluesky reads."],
};

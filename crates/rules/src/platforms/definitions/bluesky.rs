use super::prelude::*;

const CARD: Reference = source_code(
    "https://github.com/bluesky-social/social-app/blob/05d1400de736aeaac2689374f86d3a80b78c7c92/src/components/Post/Embed/ExternalEmbed/index.tsx",
);
const LEXICON: Reference = source_code(
    "https://github.com/bluesky-social/atproto/blob/0a6cd8ed348aab7835c186be09e29a115e9ffb5c/lexicons/app/bsky/embed/external.json",
);
const CROP: Reference = source_code(
    "https://github.com/blacksky-algorithms/blacksky.community/blob/0e6dc70a11351002ddd1963a0d133f209b061249/src/components/Post/Embed/ExternalEmbed/index.tsx",
);
const LINK_META: Reference = source_code(
    "https://github.com/bluesky-social/social-app/blob/42a427cfd69b2025543a8b83dbda4763241f813f/src/lib/link-meta/link-meta.ts",
);
const AGENT: Reference = reported("https://github.com/bluesky-social/social-app/issues/6521");
const ROBOTS: Reference = reported("https://opengraphplus.com/consumers/bluesky/issues/card-not-generating");
const TAGS: Reference = reported("https://opengraphplus.com/consumers/bluesky/tags");
const DOWNLOADS: Reference = reported("https://github.com/bluesky-social/social-app/issues/4962");
const CACHE: Reference = reported("https://opengraphplus.com/consumers/bluesky/caching");

/// Of the app's 1,175 or so, those that shared addresses have: code and text that sites show as pages, top-level
/// domains, as in `/site/example.com`, and common files.
const FILE_ENDINGS: &str = "bat c cc cjs coffee conf cpp css csv cxx dart h hbs hh ini java js json json5 jsonld jsx \
    less log lua map markdown md mdx mjs pl pm rs sass scss sh shtml sql tex text toml ts tsv txt wasm xhtml xml yaml \
    yml ac ai au cat chat com es in ma me ms org ps pub run sc so st tk tr xyz \
    7z apk avi avif bmp deb dmg doc docx epub exe flac gif gz heic ico ics iso jar jpeg jpg m4a mkv mov mp3 mp4 msi \
    odt ogg pdf png ppt pptx rar rpm rss rtf svg tar tif tiff wav webm webp xls xlsx zip";

pub(super) const PLATFORM: Platform = Platform {
    id: "bluesky",
    name: "Bluesky",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mozilla/5.0 (compatible; Bluesky Cardyb/1.1)", AGENT),
        headers: &[],
        range: None,
        robots_token: Some(("BlueskyPreviewBot", ROBOTS)),
        is_verified_by_address: false,
    },
    quirks: &[(
        Quirk::Player(
            ANY_PLAYER,
            "Bluesky is reported to show the still picture, with players for only a few named sites.",
        ),
        VIDEO_TESTS,
    )],
    title: order(&[Meta("og:title"), Meta("twitter:title"), TitleElement, Address], TAGS),
    description: order(&[Meta("og:description"), Meta("twitter:description"), Meta("description")], TAGS),
    image: order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Large), CARD),
    page_checks: &[loses_card(NoFileEnding(FILE_ENDINGS), LINK_META)],
    image_checks: &[
        // The app compresses a picture to fit, so only posts made through the API meet these two.
        warns(ImageBytesAtMost(MB), LEXICON),
        warns(ImageServedAsImage, LEXICON),
        warns(ImageNotADownload, DOWNLOADS),
        warns(CropOn(Card::Large, 191), CROP),
    ],
    files: &[],
    refresh: ("The card is stored in the post: delete it and post again.", CACHE),
    notes: &[
        "No source says how much of a page Bluesky reads.",
        "A page with a Standard.site record may get its card from that record, which is not read here.",
    ],
};

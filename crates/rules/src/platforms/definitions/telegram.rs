use super::prelude::*;

const AGENTS: Reference = reported(
    "https://github.com/monperrus/crawler-user-agents/blob/7c7f9f254f16fcbc7d0fcb60d0a188897c00b050/crawler-user-agents.json",
);
const CRAWLING: Reference = reported("https://opengraphplus.com/consumers/telegram/crawling");
const TAGS: Reference = reported("https://www.tryunfurl.com/telegram-link-preview.html");
const SIZES: Reference = reported("https://ogfixer.com/blog/telegram-link-preview-not-working");
const CACHE: Reference = reported("https://opengraphplus.com/consumers/telegram/caching");
const CLIENT: Reference = source_code(
    "https://github.com/tdlib/td/blob/022d60202e446ad1287b9fb68e687c8a0760788b/td/telegram/WebPagesManager.cpp#L2104",
);
const FILES: Reference = reported("https://github.com/rahiel/telegram-send/issues/29");

pub(super) const PLATFORM: Platform = Platform {
    id: "telegram",
    name: "Telegram",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("TelegramBot (like TwitterBot)", AGENTS),
        headers: &[],
        range: None,
        robots_token: Some(("TelegramBot", CRAWLING)),
        is_verified_by_address: false,
    },
    quirks: &[(
        Quirk::Player(ANY_PLAYER, "Tests disagree on whether Telegram shows the still picture or plays the video."),
        VIDEO_TESTS,
    )],
    title: order(&[Meta("og:title"), Meta("twitter:title"), TitleElement], TAGS),
    description: order(&[Meta("og:description")], TAGS),
    image: order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Anything,
    layout: (Layout::LargeUnlessArticle, CLIENT),
    page_checks: &[warns(Indexable, CRAWLING)],
    image_checks: &[
        warns(ImageBytesAtMost(5 * MB), TAGS),
        warns(FormatIn(&[Jpeg, Png]), TAGS),
        warns(SizeAtLeast(200, 0), SIZES),
    ],
    files: &[(FileKind::Image, FilePreview::Picture, FILES)],
    refresh: ("Send the address to @WebpageBot, up to 10 at a time.", CACHE),
    notes: &[
        "The picture is small for an article, and otherwise large only if Telegram's server says so. How it classes a page is not public, so og:type stands in. The sender can choose either size.",
        "No source says where text is cut.",
    ],
};

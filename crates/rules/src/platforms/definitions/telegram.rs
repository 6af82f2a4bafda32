use super::*;

const AGENTS: Reference = reported(
    "https://github.com/monperrus/crawler-user-agents/blob/7c7f9f254f16fcbc7d0fcb60d0a188897c00b050/crawler-user-agents.json",
);
const CRAWLING: Reference = reported("https://opengraphplus.com/consumers/telegram/crawling");
const TAGS: Reference = reported("https://www.tryunfurl.com/telegram-link-preview.html");
const SIZES: Reference = reported("https://ogfixer.com/blog/telegram-link-preview-not-working");
const CACHE: Reference = reported("https://opengraphplus.com/consumers/telegram/caching");
const BOT_API: Reference = vendor("https://core.telegram.org/bots/api#linkpreviewoptions");

pub(super) const PLATFORM: Platform = Platform {
    id: "telegram",
    name: "Telegram",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("TelegramBot (like TwitterBot)", AGENTS),
        range: None,
        robots_token: Some(("TelegramBot", CRAWLING)),
        is_verified_by_address: false,
    },
    quirks: &[],
    title: order(&[Meta("og:title"), Meta("twitter:title"), TitleElement], TAGS),
    description: order(&[Meta("og:description")], TAGS),
    image: order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Large), BOT_API),
    page_checks: &[warns(Indexable, CRAWLING)],
    image_checks: &[
        warns(ImageBytesAtMost(5 * MB), TAGS),
        warns(FormatIn(&[Jpeg, Png]), TAGS),
        warns(SizeAtLeast(200, 0), SIZES),
    ],
    refresh: ("Send the address to @WebpageBot, up to 10 at a time.", CACHE),
    notes: &[
        "The sender can choose a small or a large picture. No source says which is the default, or where text is cut.",
    ],
};

use super::*;

const AGENTS: Cite = reported(
    "https://github.com/monperrus/crawler-user-agents/blob/7c7f9f254f16fcbc7d0fcb60d0a188897c00b050/crawler-user-agents.json",
);
const CRAWLING: Cite = reported("https://opengraphplus.com/consumers/telegram/crawling");
const TAGS: Cite = reported("https://www.tryunfurl.com/telegram-link-preview.html");
const SIZES: Cite = reported("https://ogfixer.com/blog/telegram-link-preview-not-working");
const CACHE: Cite = reported("https://opengraphplus.com/consumers/telegram/caching");
const BOT_API: Cite = vendor("https://core.telegram.org/bots/api#linkpreviewoptions");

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
    title: Order(&[Meta("og:title"), Meta("twitter:title"), TitleElement], TAGS),
    description: Order(&[Meta("og:description")], TAGS),
    image: Order(&[Meta("og:image"), Meta("twitter:image")], TAGS),
    needs: Needs::Anything,
    layout: (Layout::Always(Card::Large), BOT_API),
    checks: &[
        warns(Indexable, CRAWLING),
        warns(ImageBytesAtMost(5 * MB), TAGS),
        warns(FormatIn(&["JPEG", "PNG"]), TAGS),
        warns(SizeAtLeast(200, 0), SIZES),
    ],
    refresh: ("Send the address to @WebpageBot, up to 10 at a time.", CACHE),
    unknown: &[
        "The sender can choose a small or a large picture. No source says which is the default, or where text is cut.",
    ],
};

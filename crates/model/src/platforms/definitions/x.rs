use super::*;

const MARKUP: Cite = vendor("https://developer.x.com/cards/markup");
const OVERVIEW: Cite = vendor("https://developer.x.com/cards/overview");
const TROUBLE: Cite = vendor(
    "https://web.archive.org/web/20251231142717/https://developer.x.com/en/docs/x-for-websites/cards/guides/troubleshooting-cards",
);
const LARGE: Cite = vendor(
    "https://web.archive.org/web/20241125061302/https://developer.x.com/en/docs/x-for-websites/cards/overview/summary-card-with-large-image",
);
const TYPES: Cite = reported("https://ogpix-pi.vercel.app/blog/twitter-card-image-guide");

pub(super) const PLATFORM: Platform = Platform {
    id: "x",
    name: "X",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Twitterbot/1.0", TROUBLE),
        range: None,
        robots_token: Some(("Twitterbot", OVERVIEW)),
        is_verified_by_address: false,
    },
    quirks: &[],
    title: Order(&[Meta("twitter:title"), Meta("og:title")], MARKUP),
    description: Order(&[Meta("twitter:description"), Meta("og:description")], MARKUP),
    image: Order(&[Meta("twitter:image"), Meta("og:image")], MARKUP),
    needs: Needs::Title,
    layout: (Layout::ByTwitterCard, OVERVIEW),
    checks: &[
        loses_tags(TagsWithin(2 * MB), TROUBLE),
        warns(HasTag("twitter:card"), MARKUP),
        warns(Cut(Title, Chars(70)), MARKUP),
        warns(Cut(Description, Chars(200)), MARKUP),
        loses_picture(ImageBytesUnder(5 * MB), MARKUP),
        loses_picture(FormatIn(&["JPEG", "PNG", "WebP", "GIF"]), MARKUP),
        loses_picture(SizeAtLeastOn(Card::Large, 300, 157), LARGE),
        loses_picture(SizeAtLeastOn(Card::Small, 144, 144), TROUBLE),
        loses_picture(SizeAtMost(4096, 4096), LARGE),
        warns(CropOn(Card::Large, 200), LARGE),
        warns(CropOn(Card::Small, 100), TYPES),
    ],
    refresh: ("X keeps a card for about 7 days and has no tool to clear it. Test in a draft post.", TROUBLE),
    unknown: &["These rules are archived: X's card documentation is reported to be offline."],
};

use super::prelude::*;

const MARKUP: Reference = vendor("https://developer.x.com/cards/markup");
const OVERVIEW: Reference = vendor("https://developer.x.com/cards/overview");
const TROUBLE: Reference = vendor(
    "https://web.archive.org/web/20251231142717/https://developer.x.com/en/docs/x-for-websites/cards/guides/troubleshooting-cards",
);
const LARGE: Reference = vendor(
    "https://web.archive.org/web/20241125061302/https://developer.x.com/en/docs/x-for-websites/cards/overview/summary-card-with-large-image",
);
const PLAYER: Reference = vendor("https://developer.x.com/en/docs/twitter-for-websites/cards/overview/player-card");
const TYPES: Reference = reported("https://ogpix-pi.vercel.app/blog/twitter-card-image-guide");

pub(super) const PLATFORM: Platform = Platform {
    id: "x",
    name: "X",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Twitterbot/1.0", TROUBLE),
        headers: &[],
        range: None,
        robots_token: Some(("Twitterbot", OVERVIEW)),
        is_verified_by_address: false,
    },
    quirks: &[(
        Quirk::Player(
            ANY_PLAYER,
            "X shows a player only if twitter:card is player, with every address on https. og:video gives the still picture.",
        ),
        PLAYER,
    )],
    title: order(&[Meta("twitter:title"), Meta("og:title")], MARKUP),
    description: order(&[Meta("twitter:description"), Meta("og:description")], MARKUP),
    image: order(&[Meta("twitter:image"), Meta("og:image")], MARKUP),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Title,
    layout: (Layout::ByTwitterCardOrPlayer, OVERVIEW),
    page_checks: &[
        loses_tags(TagsWithin(2 * MB), TROUBLE),
        loses_card(PlayerHasTag("twitter:player"), PLAYER),
        loses_card(PlayerHasTag("twitter:player:width"), PLAYER),
        loses_card(PlayerHasTag("twitter:player:height"), PLAYER),
        warns(HasTag("twitter:card"), MARKUP),
        warns(TagIn("twitter:card", &["summary_large_image", "summary", "player", "app"]), OVERVIEW),
        warns(Cut(Title, Chars(70)), MARKUP),
        warns(Cut(Description, Chars(200)), MARKUP),
    ],
    image_checks: &[
        loses_card(PlayerPixelsAtLeast(68_600), PLAYER),
        loses_picture(ImageBytesUnder(5 * MB), MARKUP),
        loses_picture(FormatIn(&[Jpeg, Png, WebP, Gif]), MARKUP),
        loses_picture(SizeAtLeastOn(Card::Large, 300, 157), LARGE),
        loses_picture(SizeAtLeastOn(Card::Small, 144, 144), TROUBLE),
        loses_picture(SizeAtMost(4096, 4096), LARGE),
        warns(CropOn(Card::Large, 200), LARGE),
        warns(CropOn(Card::Small, 100), TYPES),
    ],
    files: &[],
    refresh: ("X keeps a card for about 7 days and has no tool to clear it. Test in a draft post.", TROUBLE),
    notes: &["These rules are archived: X's card documentation is reported to be offline."],
};

use super::prelude::*;

const PACKAGE: Reference = source_code("https://www.npmjs.com/package/@misskey-dev/summaly/v/5.5.1");
const SERVER: Reference = source_code(
    "https://github.com/misskey-dev/misskey/blob/0048f1538cbb7f8a417c71e2324535dc6efbd660/packages/backend/src/server/web/UrlPreviewService.ts",
);

const PLAYER: &str = "Misskey offers a player: an oEmbed iframe over https, or else twitter:player unless the card is \
    summary_large_image, or else og:video.";

pub(super) const PLATFORM: Platform = Platform {
    id: "misskey",
    name: "Misskey",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("SummalyBot/5.5.1 (+https://github.com/misskey-dev/summaly/blob/master/README.md)", PACKAGE),
        headers: &[("accept", "text/html,application/xhtml+xml", PACKAGE), ("accept-language", "ja-JP", SERVER)],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Decodes(Decoder::Bytes), PACKAGE),
        (Quirk::TakesAnyValue, PACKAGE),
        (Quirk::SkipsNoscript, PACKAGE),
        (Quirk::DecodesTwice, PACKAGE),
        (Quirk::ResolvesAgainstPage, PACKAGE),
        (Quirk::JsonOembedOnly, PACKAGE),
        (Quirk::DropsRepeats, PACKAGE),
        (Quirk::Player(ANY_PLAYER, PLAYER), PACKAGE),
    ],
    title: order(
        &[
            Exact(Property, First, "og:title"),
            Exact(Name, First, "twitter:title"),
            Exact(Property, First, "twitter:title"),
            AllTitles,
        ],
        PACKAGE,
    ),
    description: order(
        &[
            Exact(Property, First, "og:description"),
            Exact(Name, First, "twitter:description"),
            Exact(Property, First, "twitter:description"),
            Exact(Name, First, "description"),
        ],
        PACKAGE,
    ),
    image: order(
        &[
            Exact(Property, First, "og:image"),
            Exact(Name, First, "twitter:image"),
            Exact(Property, First, "twitter:image"),
            Link("image_src"),
            Link("apple-touch-icon"),
            Link("apple-touch-icon image_src"),
        ],
        PACKAGE,
    ),
    site_name: &[Exact(Property, First, "og:site_name"), Exact(Name, First, "application-name"), Host],
    requires: Requirement::AnyPage,
    layout: (Layout::ByFirstTwitterCard, PACKAGE),
    page_checks: &[
        loses_card(HasContentType, PACKAGE),
        loses_card(PageBytesAtMost(10 * MIB), PACKAGE),
        loses_card(ImageAddressParses, PACKAGE),
        loses_card(OembedHasHtml, PACKAGE),
        warns(Shortened(Title, Shortening::CodeUnits(100, "...")), PACKAGE),
        warns(Shortened(Description, Shortening::CodeUnits(300, "...")), PACKAGE),
    ],
    image_checks: &[],
    files: &[
        (FileKind::Image, FilePreview::BareLink, PACKAGE),
        (FileKind::Video, FilePreview::BareLink, PACKAGE),
        (FileKind::Audio, FilePreview::BareLink, PACKAGE),
        (FileKind::Other, FilePreview::BareLink, PACKAGE),
    ],
    refresh: ("Add a new query string to the address: a server's answer may be kept for 7 days.", SERVER),
    notes: &[
        "Misskey's library passes on which twitter:card was asked for, and the client decides the layout. It has readers of its own for Wikipedia and Amazon, which are not followed here.",
    ],
};

use super::*;

const FETCH: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/services/fetch_link_card_service.rb",
);
const REQUEST: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/lib/request.rb",
);
const EXTRACTOR: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/lib/link_details_extractor.rb",
);
const MODEL: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/models/preview_card.rb",
);
const ATTACHMENT: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/models/concerns/attachmentable.rb",
);
const VIEW: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/javascript/mastodon/features/status/components/card.tsx",
);

pub(super) const PLATFORM: Platform = Platform {
    id: "mastodon",
    name: "Mastodon",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mastodon/4.3.0 (http.rb/5.2.0; +https://mastodon.example/) Bot", FETCH),
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[(Quirk::OembedReplacesTags, FETCH)],
    title: order(
        &[Oembed("title"), JsonLd("headline", &["NewsArticle", "WebPage"]), Meta("og:title"), TitleElement],
        EXTRACTOR,
    ),
    description: order(
        &[JsonLd("description", &["NewsArticle", "WebPage"]), Meta("og:description"), Meta("description")],
        EXTRACTOR,
    ),
    image: order(&[Oembed("thumbnail_url"), Meta("og:image")], EXTRACTOR),
    requires: Requirement::Title,
    layout: (Layout::LargeIfWide, VIEW),
    page_checks: &[
        loses_card(RedirectsAtMost(3), REQUEST),
        loses_card(PlainHtmlWith200, FETCH),
        loses_tags(TagsWithin(MIB), REQUEST),
    ],
    image_checks: &[
        loses_picture(ImageBytesUnder(8 * MIB), MODEL),
        loses_picture(FormatIn(&[Jpeg, Png, Gif, WebP]), MODEL),
        loses_picture(PixelsAtMost(33_177_600), ATTACHMENT),
        loses_picture(GifPixelsAtMost(921_600), ATTACHMENT),
        warns(CropOn(Card::Large, 191), VIEW),
        warns(CropOn(Card::Small, 100), VIEW),
    ],
    refresh: ("Each server fetches again on a new post, once its card is two weeks old or lacks its image.", FETCH),
    notes: &["These rules were read in the glitch-soc fork; other servers may differ."],
};

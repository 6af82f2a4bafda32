use super::prelude::*;

const FETCH: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/services/fetch_link_card_service.rb",
);
const OEMBED: Reference = source_code(
    "https://github.com/glitch-soc/mastodon/blob/839591f21bde483366347a4e5e9a85603f20d0a2/app/services/fetch_oembed_service.rb",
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

const TYPES: &[&str] = &["NewsArticle", "WebPage"];

pub(super) const PLATFORM: Platform = Platform {
    id: "mastodon",
    name: "Mastodon",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mastodon/4.7.0 (http.rb/5.2.0; +https://mastodon.example/) Bot", FETCH),
        headers: &[("accept", "text/html", FETCH), ("accept-encoding", "gzip", REQUEST)],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::OembedReplacesTags, OEMBED),
        (Quirk::FirstTagCounts, EXTRACTOR),
        (Quirk::DecodesTwice, EXTRACTOR),
        (Quirk::IgnoresBase, EXTRACTOR),
        (Quirk::AuthorForDescription, VIEW),
        (
            Quirk::Player(
                ANY_PLAYER,
                "Mastodon shows a player for twitter:player or an oEmbed video, and does not read og:video.",
            ),
            EXTRACTOR,
        ),
    ],
    title: order(&[Oembed("title"), JsonLd("headline", TYPES), Meta("og:title"), TitleInHead], EXTRACTOR),
    description: order(&[JsonLd("description", TYPES), Meta("og:description"), NamedMeta("description")], EXTRACTOR),
    image: order(&[Oembed("thumbnail_url"), Meta("og:image")], EXTRACTOR),
    site_name: &[Oembed("provider_name"), JsonLdName("publisher", TYPES), Meta("og:site_name")],
    requires: Requirement::Title,
    layout: (Layout::LargeIfWide, VIEW),
    page_checks: &[
        loses_card(RedirectsAtMost(3), REQUEST),
        loses_card(PlainHtmlWith200, FETCH),
        loses_card(HasContentType, FETCH),
        loses_card(OembedTypeIn(&["link", "photo", "video"]), MODEL),
        loses_card(CanonicalCharsAtMost(2692), MODEL),
        loses_tags(TagsWithin(MIB), REQUEST),
    ],
    image_checks: &[
        loses_picture(ImageBytesUnder(8 * MIB), MODEL),
        loses_picture(FormatIn(&[Jpeg, Png, Gif, WebP]), MODEL),
        loses_picture(PixelsAtMost(33_177_600), ATTACHMENT),
        loses_picture(GifPixelsAtMost(921_600), ATTACHMENT),
        warns(CropOn(Card::Large, 191), VIEW),
        warns(CropOn(Card::Small, 100), VIEW),
        warns(CropOnPlayer(178), VIEW),
    ],
    files: &[
        (FileKind::Image, FilePreview::BareLink, FETCH),
        (FileKind::Video, FilePreview::BareLink, FETCH),
        (FileKind::Audio, FilePreview::BareLink, FETCH),
        (FileKind::Other, FilePreview::BareLink, FETCH),
    ],
    refresh: ("Each server fetches again on a new post, once its card is two weeks old or lacks its image.", FETCH),
    notes: &["These rules were read in the glitch-soc fork; other servers may differ."],
};

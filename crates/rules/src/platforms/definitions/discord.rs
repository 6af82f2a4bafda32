use super::prelude::*;

const OVERVIEW: Reference = vendor("https://docs.discord.com/developers/link-previews/overview");
const EMBEDS: Reference = vendor("https://docs.discord.com/developers/link-previews/component-embeds");
const ROBOTS: Reference = reported("https://webmasterid.com/user-agents/discordbot-user-agent");
const OBSERVED: Reference = reported("https://myog.social/bots/discordbot");

const VIDEO: &[&str] = &["VideoObject"];
/// Pages often write `image/jpg`, and `.jpg` is among the formats that Discord lists.
const IMAGE_TYPES: &[&str] = &["image/png", "image/gif", "image/jpeg", "image/jpg", "image/webp", "image/avif"];

pub(super) const PLATFORM: Platform = Platform {
    id: "discord",
    name: "Discord",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)", EMBEDS),
        headers: &[],
        range: None,
        robots_token: Some(("Discordbot", ROBOTS)),
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::StrictKeys, OVERVIEW),
        (Quirk::ValueAttribute, OVERVIEW),
        (Quirk::JsonOembedOnly, OVERVIEW),
        (Quirk::ThemeColor, OVERVIEW),
        (Quirk::ComponentEmbeds, EMBEDS),
        (
            Quirk::Player(
                ANY_PLAYER,
                "Discord shows a player for an MP4, WebM or MOV file over https, if the page has og:image and asks for a video in og:type or twitter:card.",
            ),
            OVERVIEW,
        ),
    ],
    title: order(
        &[Earliest(&["og:title", "twitter:title"]), Oembed("title"), JsonLd("name", VIDEO), PlainPair],
        OVERVIEW,
    ),
    description: order(
        &[Earliest(&["og:description", "twitter:description"]), JsonLd("description", VIDEO), PlainPair],
        OVERVIEW,
    ),
    image: order(
        &[
            Earliest(&["og:image", "og:image:url", "og:image:secure_url"]),
            Earliest(&["twitter:image", "twitter:image:src"]),
            SizedOembedThumbnail,
            JsonLd("thumbnailUrl", VIDEO),
        ],
        OVERVIEW,
    ),
    site_name: &[Oembed("provider_name"), Meta("og:site_name")],
    requires: Requirement::TitleOrDescription,
    layout: (Layout::ByLastLayoutTag, OVERVIEW),
    page_checks: &[
        loses_card(RedirectsAtMost(5), OVERVIEW),
        loses_card(PageNotADownload, OVERVIEW),
        loses_card(HasContentType, OVERVIEW),
        loses_card(PageBytesAtMost(50 * MB), OVERVIEW),
        loses_card(TagCharsAtMost("og:site_name", 256), OVERVIEW),
        loses_card(TagCharsAtMost("og:image:alt", 4096), OVERVIEW),
        loses_card(TagCharsAtMost("twitter:image:alt", 4096), OVERVIEW),
        loses_card(TagCharsAtMost("og:video", 2048), OVERVIEW),
        loses_card(TagCharsAtMost("og:video:url", 2048), OVERVIEW),
        loses_card(TagCharsAtMost("og:video:secure_url", 2048), OVERVIEW),
        loses_card(TagCharsAtMost("twitter:player:stream", 2048), OVERVIEW),
        warns(Cut(Title, Bytes(70)), OVERVIEW),
        warns(Cut(Description, Bytes(350)), OVERVIEW),
    ],
    image_checks: &[
        loses_card(ImageAddressAtMost(2048), OVERVIEW),
        loses_picture(ImageAbsoluteOrFromRoot, OVERVIEW),
        loses_picture(FormatIn(&[Png, Gif, Jpeg, WebP, Avif]), OVERVIEW),
        warns(DeclaredTypeIn(IMAGE_TYPES), OVERVIEW),
        warns(ImageBytesAtMost(8 * MB), OBSERVED),
    ],
    files: &[
        (FileKind::Image, FilePreview::Picture, OVERVIEW),
        (FileKind::Video, FilePreview::Player, OVERVIEW),
        (FileKind::Audio, FilePreview::Player, OVERVIEW),
        (FileKind::Other, FilePreview::BareLink, OVERVIEW),
    ],
    refresh: (
        "Wait about 30 minutes, add a new query string, or use the Embed Debugger at discord.com/developers/embeds.",
        OVERVIEW,
    ),
    notes: &[
        "Discord states no minimum size for an image. It gives up after 10 seconds in all, which is not timed here.",
    ],
};

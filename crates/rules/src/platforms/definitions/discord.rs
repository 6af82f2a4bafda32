use super::*;

const OVERVIEW: Reference = vendor("https://docs.discord.com/developers/link-previews/overview");
const EMBEDS: Reference = vendor("https://docs.discord.com/developers/link-previews/component-embeds");
const ROBOTS: Reference = reported("https://webmasterid.com/user-agents/discordbot-user-agent");
const OBSERVED: Reference = reported("https://myog.social/bots/discordbot");

pub(super) const PLATFORM: Platform = Platform {
    id: "discord",
    name: "Discord",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)", EMBEDS),
        range: None,
        robots_token: Some(("Discordbot", ROBOTS)),
        is_verified_by_address: false,
    },
    quirks: &[(Quirk::StrictKeys, OVERVIEW), (Quirk::ThemeColor, OVERVIEW)],
    title: order(&[Earliest(&["og:title", "twitter:title"]), Oembed("title"), PlainPair], OVERVIEW),
    description: order(&[Earliest(&["og:description", "twitter:description"]), PlainPair], OVERVIEW),
    image: order(
        &[
            Earliest(&["og:image", "og:image:url", "og:image:secure_url"]),
            Earliest(&["twitter:image", "twitter:image:src"]),
            SizedOembedThumbnail,
        ],
        OVERVIEW,
    ),
    requires: Requirement::TitleOrDescription,
    layout: (Layout::ByTwitterCardOrGallery, OVERVIEW),
    page_checks: &[
        loses_card(RedirectsAtMost(5), OVERVIEW),
        loses_card(PageNotADownload, OVERVIEW),
        loses_tags(TagsWithin(50 * MB), OVERVIEW),
        loses_card(TagCharsAtMost("og:site_name", 256), OVERVIEW),
        loses_card(TagCharsAtMost("og:image:alt", 4096), OVERVIEW),
        loses_card(TagCharsAtMost("og:url", 2048), OVERVIEW),
        warns(Cut(Title, Bytes(70)), OVERVIEW),
        warns(Cut(Description, Bytes(350)), OVERVIEW),
    ],
    image_checks: &[
        loses_card(ImageAddressAtMost(2048), OVERVIEW),
        loses_picture(ImageAbsoluteOrFromRoot, OVERVIEW),
        loses_picture(FormatIn(&[Png, Gif, Jpeg, WebP, Avif]), OVERVIEW),
        warns(ImageBytesAtMost(8 * MB), OBSERVED),
    ],
    refresh: (
        "Wait about 30 minutes, add a new query string, or use the Embed Debugger at discord.com/developers/embeds.",
        OVERVIEW,
    ),
    notes: &["Discord states no minimum size for an image."],
};

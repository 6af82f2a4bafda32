use super::prelude::*;

/// See `preview_html.py`, `url_previewer.py` and `oembed.py` in its `synapse/media`.
const PACKAGE: Reference = source_code("https://pypi.org/project/matrix-synapse/1.163.2/");

pub(super) const PLATFORM: Platform = Platform {
    id: "matrix",
    name: "Matrix",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Synapse (bot; +https://github.com/matrix-org/synapse)", PACKAGE),
        headers: &[("accept-language", "en", PACKAGE)],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Decodes(Decoder::Page), PACKAGE),
        (Quirk::TakesAnyValue, PACKAGE),
        (Quirk::ResolvesAgainstPage, PACKAGE),
        (Quirk::JsonOembedOnly, PACKAGE),
        (Quirk::Player(ANY_PLAYER, "Synapse hands video tags to the client as text. The card is the still."), PACKAGE),
    ],
    title: order(
        &[
            Exact(Property, LastFilled, "og:title"),
            Exact(Name, LastFilled, "twitter:title"),
            TitleOrHeading,
            Oembed("author_name"),
        ],
        PACKAGE,
    ),
    description: order(
        &[
            Exact(Property, LastFilled, "og:description"),
            Exact(Name, LastFilled, "twitter:description"),
            NameContaining("description"),
            Opening,
        ],
        PACKAGE,
    ),
    image: order(
        &[
            Exact(Property, LastFilled, "og:image"),
            Exact(Name, LastFilled, "twitter:image"),
            PagePicture,
            Oembed("thumbnail_url"),
        ],
        PACKAGE,
    ),
    site_name: &[
        Exact(Property, LastFilled, "og:site_name"),
        Exact(Name, LastFilled, "twitter:site"),
        Oembed("provider_name"),
    ],
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Small), PACKAGE),
    page_checks: &[
        loses_card(HasContentType, PACKAGE),
        loses_card(PageBytesAtMost(10 * MIB), PACKAGE),
        loses_card(ImageHostUnbracketed, PACKAGE),
        loses_tags(OpenGraphKeysAtMost(50), PACKAGE),
        warns(Shortened(Description, Shortening::Summary(500)), PACKAGE),
        warns(DroppedOver(Title, 1000), PACKAGE),
        warns(DroppedOver(Description, 1000), PACKAGE),
        warns(ReadAsMeant, PACKAGE),
    ],
    image_checks: &[
        loses_picture(ImageServedAsImage, PACKAGE),
        loses_picture(ImageBytesAtMost(10 * MIB), PACKAGE),
        loses_picture(FormatIn(&[Jpeg, Png, Gif, WebP]), PACKAGE),
        loses_picture(PixelsAtMost(32 * MIB - 1), PACKAGE),
    ],
    files: &[
        (FileKind::Image, FilePreview::Picture, PACKAGE),
        (FileKind::Video, FilePreview::BareLink, PACKAGE),
        (FileKind::Audio, FilePreview::BareLink, PACKAGE),
        (FileKind::Other, FilePreview::BareLink, PACKAGE),
    ],
    refresh: ("Wait an hour, or add a new query string to the address. Each server keeps its own copy.", PACKAGE),
    notes: &[
        "This is what a Synapse server gives its clients, once its administrator has turned previews on. The client decides the layout, which is taken to be a thumbnail.",
    ],
};

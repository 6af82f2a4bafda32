use super::prelude::*;

const SERVER: Reference = source_code(
    "https://github.com/mattermost/mattermost/blob/ab109162bbe71a9841f92913402cbb6a8cb5f46a/server/channels/app/opengraph.go",
);
const POST: Reference = source_code(
    "https://github.com/mattermost/mattermost/blob/01357633519556b55889abf42b480b5d4ee76151/server/channels/app/post_metadata.go",
);
const CLIENT: Reference = source_code(
    "https://github.com/mattermost/mattermost/blob/2ea303007574a410e7eea2bdc2bf54aa05e24343/server/public/shared/httpservice/client.go",
);
const MODEL: Reference = source_code(
    "https://github.com/mattermost/mattermost/blob/02b1b5dc08b2b125e86a2930d415ba91e8dddebe/server/public/model/link_metadata.go",
);
const VIEW: Reference = source_code(
    "https://github.com/mattermost/mattermost/blob/04330994ed7ee7ce6f6e1653f14ed9be000909c0/webapp/channels/src/components/post_view/post_attachment_opengraph/post_attachment_opengraph.tsx",
);
const PARSER: Reference = source_code(
    "https://github.com/dyatlov/go-opengraph/blob/606d7b1e5f8a10c668c20bba5001b8a2ebbb594b/opengraph/opengraph.go",
);

pub(super) const PLATFORM: Platform = Platform {
    id: "mattermost",
    name: "Mattermost",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mattermost-Bot/1.1", CLIENT),
        headers: &[("accept", "image/*, text/html;q=0.8", POST), ("accept-language", "en", POST)],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Decodes(Decoder::Browser), SERVER),
        (Quirk::DecodesTwice, SERVER),
        (Quirk::ResolvesAgainstSharedAddress, SERVER),
        (Quirk::Player(ANY_PLAYER, "Mattermost discards video tags, and shows the still picture."), MODEL),
    ],
    title: order(&[Exact(Property, Last, "og:title"), SharedAddress], PARSER),
    description: order(&[Exact(Property, Last, "og:description")], PARSER),
    image: order(&[NearestToThumbnail], VIEW),
    site_name: &[Exact(Property, Last, "og:site_name")],
    requires: Requirement::OneOf(&["og:title", "og:type", "og:url"]),
    layout: (Layout::LargeFromFourToThree { least_width: 150 }, VIEW),
    page_checks: &[
        loses_card(RedirectsAtMost(9), POST),
        loses_card(PlainHtml, POST),
        loses_tags(TagsWithin(50 * MIB), SERVER),
        warns(Shortened(Title, Shortening::Chars(300, "[...]")), MODEL),
        warns(Shortened(Description, Shortening::Chars(300, "[...]")), MODEL),
    ],
    image_checks: &[loses_picture(NotNamedSvg, MODEL)],
    files: &[
        (FileKind::Image, FilePreview::Picture, POST),
        (FileKind::Video, FilePreview::BareLink, POST),
        (FileKind::Audio, FilePreview::BareLink, POST),
        (FileKind::Other, FilePreview::BareLink, POST),
    ],
    refresh: ("Post the link again once the clock's hour has changed, or add a new query string.", POST),
    notes: &[
        "Mattermost previews only a message's first link, and never reads <title> or twitter: tags.",
        "Mattermost takes no notice of the status, so it shows the tags of an error page too.",
    ],
};

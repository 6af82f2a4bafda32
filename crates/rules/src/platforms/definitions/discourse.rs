use super::prelude::*;

const GENERIC: Reference = source_code(
    "https://github.com/discourse/discourse/blob/099cb0ba81e64604c3e9fb0f2ce43d02393944e6/lib/onebox/engine/allowlisted_generic_onebox.rb",
);
const EMBED: Reference = source_code(
    "https://github.com/discourse/discourse/blob/a2e10261dad5f9def865e145eba13ced86842801/lib/onebox/engine/standard_embed.rb",
);
const OPEN_GRAPH: Reference = source_code(
    "https://github.com/discourse/discourse/blob/09a28235cd982070b5fec8b51f60db4de58fe9b3/lib/onebox/open_graph.rb",
);
const HELPERS: Reference = source_code(
    "https://github.com/discourse/discourse/blob/0a9b83a6d3b18c1e9ec42b799011e7a4b94e4fa5/lib/onebox/helpers.rb",
);
const OPTIONS: Reference = source_code(
    "https://github.com/discourse/discourse/blob/0f16ef3e407b767a646a3505ddc6df04acd5cbd1/config/initializers/100-onebox_options.rb",
);
const DESTINATION: Reference = source_code(
    "https://github.com/discourse/discourse/blob/01275fa4648df3e36267a482268b07d13fd1a8fe/lib/final_destination.rb",
);
const CACHE: Reference =
    source_code("https://github.com/discourse/discourse/blob/01d0aeb5a92db340aaba044b2ab1dd2fc27a5964/lib/oneboxer.rb");
const IMAGE: Reference = source_code(
    "https://github.com/discourse/discourse/blob/85542ac03d573b38a04b89939ff6d3b848a3d01c/lib/onebox/engine/image_onebox.rb",
);
const VIDEO: Reference = source_code(
    "https://github.com/discourse/discourse/blob/04cd6f6746a2b5e8b424d6814e2fb85ec59c9a6f/lib/onebox/engine/video_onebox.rb",
);
const PDF: Reference = source_code(
    "https://github.com/discourse/discourse/blob/b816ada0cc09a374abdddf195c7986668862a26b/lib/onebox/engine/pdf_onebox.rb",
);

const PLAYER: &str = "Discourse shows a player if og:type is video.* and og:video:type is video/mp4. \
    It embeds twitter:player only from the sites that the forum allows.";

pub(super) const PLATFORM: Platform = Platform {
    id: "discourse",
    name: "Discourse",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Discourse Forum Onebox v3.5.0", OPTIONS),
        headers: &[],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::FollowsCanonical, HELPERS),
        (Quirk::KeepsCookies, HELPERS),
        (Quirk::ValueAttribute, OPEN_GRAPH),
        (Quirk::DecodesTwice, GENERIC),
        (Quirk::ResolvesAgainstPage, GENERIC),
        (Quirk::JsonOembedOnly, EMBED),
        (Quirk::Player(ANY_PLAYER, PLAYER), GENERIC),
    ],
    title: order(&[Meta("og:title"), TitleElement, Meta("twitter:title"), Oembed("title")], EMBED),
    description: order(
        &[Meta("og:description"), Meta("twitter:description"), Oembed("description"), NamedMeta("description")],
        EMBED,
    ),
    image: order(
        &[
            Meta("og:image:secure_url"),
            Meta("og:image:url"),
            Oembed("thumbnail_url"),
            Meta("og:image"),
            Meta("twitter:image"),
        ],
        GENERIC,
    ),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::TitleAndMore,
    layout: (Layout::SmallUnlessMedia, GENERIC),
    page_checks: &[
        // The address is resolved before the preview's own request, whose limit of 3 it therefore never meets.
        loses_card(RedirectsAtMost(5), DESTINATION),
        loses_card(Status200, HELPERS),
        warns(Shortened(Title, Shortening::AtSpace(80, "...")), GENERIC),
        warns(Shortened(Description, Shortening::AtSpace(250, "...")), GENERIC),
    ],
    image_checks: &[],
    files: &[
        (FileKind::Image, FilePreview::Picture, IMAGE),
        (FileKind::Video, FilePreview::Player, VIDEO),
        (FileKind::Pdf, FilePreview::NameAndSize, PDF),
    ],
    refresh: ("Wait a day, or add a new query string to the address.", CACHE),
    notes: &["How much of a page Discourse reads is a setting of each forum. Some of the files read are years old."],
};

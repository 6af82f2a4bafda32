use super::prelude::*;

const TECHNOTE: Reference =
    vendor("https://developer.apple.com/documentation/technotes/tn3156-create-rich-previews-for-messages");
const OBSERVED: Reference =
    reported("https://github.com/arfct/link-previews/blob/3a8bbb30dd907df11ac8052645dc55b5d8b1483c/docs/imessage.md");
const LENGTH: Reference = reported("https://blog.avenuecode.com/rich-previews-of-shared-links");

pub(super) const PLATFORM: Platform = Platform {
    id: "imessage",
    name: "iMessage",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: (
            "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/605.1.15 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
            OBSERVED,
        ),
        headers: &[],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[(
        Quirk::Player(
            ANY_PLAYER,
            "iMessage plays a video whose tag links the file itself, and not a page with a player.",
        ),
        TECHNOTE,
    )],
    title: order(&[Meta("og:title"), TitleElement], TECHNOTE),
    description: order(&[], OBSERVED),
    image: order(&[Meta("og:image")], TECHNOTE),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Anything,
    layout: (Layout::Always(Card::Large), OBSERVED),
    page_checks: &[loses_tags(TagsWithin(MB), TECHNOTE), warns(Cut(Title, Chars(44)), LENGTH)],
    image_checks: &[
        loses_picture(ImageBytesAtMost(10 * MB), TECHNOTE),
        loses_picture(SizeAtLeast(150, 0), TECHNOTE),
        warns(SizeAtLeast(900, 0), TECHNOTE),
    ],
    files: &[],
    refresh: ("Paste the link again: the sender's device fetches it anew. Cards already sent do not change.", OBSERVED),
    notes: &["No source says which image formats iMessage takes. Its title length was last measured in 2017."],
};

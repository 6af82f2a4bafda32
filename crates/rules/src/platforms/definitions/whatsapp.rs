use super::prelude::*;

const PREVIEWS: Reference = vendor("https://developers.facebook.com/docs/whatsapp/link-previews");
const LIGHTER: Reference = reported("https://github.com/calcom/cal.diy/issues/5613");
const FALLBACKS: Reference = reported("https://opengraphplus.com/consumers/whatsapp/tags");
const CACHE: Reference = reported("https://www.techcompare.app/open-graph-viewer/whatsapp-link-previews");

pub(super) const PLATFORM: Platform = Platform {
    id: "whatsapp",
    name: "WhatsApp",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("WhatsApp/2.22.20.72 A", PREVIEWS),
        headers: &[],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[(
        Quirk::Player(ANY_PLAYER, "WhatsApp is reported to show the still picture, and no player."),
        VIDEO_TESTS,
    )],
    title: order(&[Meta("og:title"), TitleElement], FALLBACKS),
    description: order(&[Meta("og:description"), Meta("description")], FALLBACKS),
    image: order(&[Meta("og:image")], PREVIEWS),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Title,
    layout: (Layout::LargeFrom { width: 300, height: 0 }, PREVIEWS),
    page_checks: &[
        loses_tags(TagsWithin(300 * KB), PREVIEWS),
        loses_tags(TagsInHead, PREVIEWS),
        warns(HasTag("og:title"), PREVIEWS),
        warns(HasTag("og:description"), PREVIEWS),
        warns(HasTag("og:url"), PREVIEWS),
        warns(Fits(Description, Chars(80)), PREVIEWS),
    ],
    image_checks: &[
        loses_picture(ImageAbsolute, PREVIEWS),
        loses_picture(ImageBytesUnder(600 * KB), PREVIEWS),
        warns(ImageBytesAtMost(300 * KB), LIGHTER),
        // WhatsApp only advises these two, and tries a small preview where they are missed.
        warns(SizeAtLeast(300, 0), PREVIEWS),
        warns(WiderAtMost(4), PREVIEWS),
    ],
    files: &[],
    refresh: ("There is no tool. Change the address, such as with a new query string.", CACHE),
    notes: &[
        "A page that misses WhatsApp's advice is at risk: it tries other markup and a small preview, but promises neither.",
        "No source says which image formats WhatsApp takes, or whether it obeys robots.txt.",
    ],
};

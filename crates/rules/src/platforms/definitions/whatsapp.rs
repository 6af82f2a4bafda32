use super::*;

const PREVIEWS: Reference = vendor("https://developers.facebook.com/docs/whatsapp/link-previews");
const LIGHTER: Reference = reported("https://github.com/calcom/cal.diy/issues/5613");
const CACHE: Reference = reported("https://www.techcompare.app/open-graph-viewer/whatsapp-link-previews");

pub(super) const PLATFORM: Platform = Platform {
    id: "whatsapp",
    name: "WhatsApp",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("WhatsApp/2.22.20.72 A", PREVIEWS),
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[],
    title: order(&[Meta("og:title")], PREVIEWS),
    description: order(&[Meta("og:description")], PREVIEWS),
    image: order(&[Meta("og:image")], PREVIEWS),
    requires: Requirement::Title,
    layout: (Layout::Always(Card::Large), PREVIEWS),
    page_checks: &[
        loses_tags(TagsWithin(300 * KB), PREVIEWS),
        loses_tags(TagsInHead, PREVIEWS),
        warns(HasTag("og:url"), PREVIEWS),
        warns(Fits(Description, Chars(80)), PREVIEWS),
    ],
    image_checks: &[
        loses_picture(ImageAbsolute, PREVIEWS),
        loses_picture(ImageBytesUnder(600 * KB), PREVIEWS),
        warns(ImageBytesAtMost(300 * KB), LIGHTER),
        loses_picture(SizeAtLeast(300, 0), PREVIEWS),
        loses_picture(WiderAtMost(4), PREVIEWS),
    ],
    refresh: ("There is no tool. Change the address, such as with a new query string.", CACHE),
    notes: &["No source says which image formats WhatsApp takes, or whether it obeys robots.txt."],
};

use super::prelude::*;

const CRAWLER: Reference = vendor("https://developers.facebook.com/docs/sharing/webmasters/crawler/");
const CRAWLERS: Reference = vendor("https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/");
const MARKUP: Reference = vendor("https://developers.facebook.com/docs/sharing/webmasters");
const IMAGES: Reference = vendor("https://developers.facebook.com/docs/sharing/webmasters/images");
const TITLES: Reference = reported("https://opengraph-check.com/en/blog/facebook-sharing-debugger-guide");
const TAGS: Reference = reported("https://ogproof.veridux.ai/blog/facebook-open-graph-tags");
const LENGTHS: Reference = reported("https://ogproof.veridux.ai/docs");
const AVIF: Reference = reported("https://webiano.digital/facebook-debugger-drops-avif-images-from-url-previews");

pub(super) const PLATFORM: Platform = Platform {
    id: "facebook",
    name: "Facebook",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)", CRAWLER),
        headers: &[],
        range: Some((512 * KIB, CRAWLER)),
        robots_token: Some(("facebookexternalhit", CRAWLERS)),
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Guesses, MARKUP),
        (Quirk::Debugger("https://developers.facebook.com/tools/debug/?q="), IMAGES),
        (Quirk::FollowsOgUrl, vendor("https://developers.facebook.com/docs/sharing/webmasters/optimizing")),
        (
            Quirk::Player(
                OPEN_GRAPH_VIDEO,
                "An MP4 over https with a declared width and height may play in the feed, but Facebook does not promise it.",
            ),
            vendor("https://developers.facebook.com/documentation/sharing/webmasters"),
        ),
    ],
    title: order(&[Meta("og:title"), TitleElement], TITLES),
    description: order(&[Meta("og:description")], TAGS),
    image: order(&[Earliest(&["og:image", "og:image:url"])], MARKUP),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Anything,
    layout: (Layout::LargeFrom { width: 600, height: 315 }, IMAGES),
    page_checks: &[
        loses_tags(TagsWithin(MB), CRAWLERS),
        warns(TagsWithin(512 * KIB), CRAWLER),
        warns(Cut(Title, Chars(100)), LENGTHS),
    ],
    image_checks: &[
        loses_picture(ImageBytesAtMost(8 * MB), IMAGES),
        loses_picture(FormatRefused(Svg), MARKUP),
        loses_picture(SizeAtLeast(200, 200), IMAGES),
        warns(SizeAtLeast(600, 315), IMAGES),
        warns(CropOn(Card::Large, 191), IMAGES),
        warns(FormatNot(Avif), AVIF),
        warns(ImageSizeDeclared, IMAGES),
    ],
    files: &[],
    refresh: (
        "Scrape the page again in the Sharing Debugger. Give a new image a new address; old shares stay as they were.",
        IMAGES,
    ),
    notes: &["Facebook lists JPEG, GIF and PNG as its image types. No source says that it refuses WebP."],
};

use super::*;

const CRAWLER: Cite = vendor("https://developers.facebook.com/docs/sharing/webmasters/crawler/");
const CRAWLERS: Cite = vendor("https://developers.facebook.com/docs/sharing/webmasters/web-crawlers/");
const IMAGES: Cite = vendor("https://developers.facebook.com/docs/sharing/webmasters/images");
const TITLES: Cite = reported("https://opengraph-check.com/en/blog/facebook-sharing-debugger-guide");
const TAGS: Cite = reported("https://ogproof.veridux.ai/blog/facebook-open-graph-tags");
const LENGTHS: Cite = reported("https://ogproof.veridux.ai/docs");
const AVIF: Cite = reported("https://webiano.digital/facebook-debugger-drops-avif-images-from-url-previews");

pub(super) const PLATFORM: Platform = Platform {
    id: "facebook",
    name: "Facebook",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)", CRAWLER),
        range: Some((512 * KIB, CRAWLER)),
        robots_token: Some(("facebookexternalhit", CRAWLERS)),
        is_verified_by_address: false,
    },
    quirks: &[],
    title: Order(&[Meta("og:title"), TitleElement], TITLES),
    description: Order(&[Meta("og:description")], TAGS),
    image: Order(&[Meta("og:image")], IMAGES),
    needs: Needs::Anything,
    layout: (Layout::LargeFrom { width: 600, height: 315 }, IMAGES),
    checks: &[
        loses_tags(TagsWithin(MB), CRAWLERS),
        warns(TagsWithin(512 * KIB), CRAWLER),
        warns(Cut(Title, Chars(100)), LENGTHS),
        loses_picture(ImageBytesAtMost(8 * MB), IMAGES),
        loses_picture(SizeAtLeast(200, 200), IMAGES),
        warns(SizeAtLeast(600, 315), IMAGES),
        warns(CropOn(Card::Large, 191), IMAGES),
        warns(FormatNot("AVIF"), AVIF),
        warns(ImageSizeDeclared, IMAGES),
    ],
    refresh: (
        "Scrape the page again in the Sharing Debugger. Give a new image a new address; old shares stay as they were.",
        IMAGES,
    ),
    unknown: &["No source lists the image formats that Facebook takes."],
};

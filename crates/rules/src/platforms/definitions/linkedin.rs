use super::prelude::*;

const SHARING: Reference = vendor("https://www.linkedin.com/help/linkedin/answer/a521928");
const INSPECTOR: Reference = vendor("https://www.linkedin.com/help/linkedin/answer/a6233775");
const AGENTS: Reference = reported(
    "https://github.com/monperrus/crawler-user-agents/blob/7c7f9f254f16fcbc7d0fcb60d0a188897c00b050/crawler-user-agents.json",
);
const ROBOTS: Reference = reported("https://news.cgast.org/news/17784");
const LENGTHS: Reference = reported("https://ogproof.veridux.ai/docs");
const SHORTER: Reference = reported("https://og-image-2fo.pages.dev/docs/platforms/linkedin");
const WEBP: Reference = reported("https://github.com/linkedin/linkedin.github.com/issues/26");

pub(super) const PLATFORM: Platform = Platform {
    id: "linkedin",
    name: "LinkedIn",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("LinkedInBot/1.0 (compatible; Mozilla/5.0; Apache-HttpClient +http://www.linkedin.com)", AGENTS),
        headers: &[],
        range: None,
        robots_token: Some(("LinkedInBot", ROBOTS)),
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Debugger("https://www.linkedin.com/post-inspector/inspect/"), INSPECTOR),
        (Quirk::Player(ANY_PLAYER, "LinkedIn is reported to show the still picture, and no player."), VIDEO_TESTS),
    ],
    title: order(&[Meta("og:title"), Oembed("title")], SHARING),
    description: order(&[Meta("og:description")], SHARING),
    image: order(&[Meta("og:image"), Oembed("thumbnail_url")], SHARING),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Title,
    layout: (Layout::LargeFrom { width: 401, height: 0 }, SHARING),
    page_checks: &[
        warns(HasTag("og:url"), SHARING),
        warns(Cut(Title, Chars(150)), LENGTHS),
        warns(Fits(Title, Chars(70)), SHORTER),
        warns(Cut(Description, Chars(300)), LENGTHS),
        warns(Fits(Description, Chars(100)), SHORTER),
    ],
    image_checks: &[
        loses_picture(ImageBytesAtMost(5 * MB), SHARING),
        // Smaller images are shown as thumbnails, so the stated minimum costs nothing.
        warns(SizeAtLeast(1200, 627), SHARING),
        warns(CropOn(Card::Large, 191), SHARING),
        warns(FormatIn(&[Jpeg, Png, Gif]), WEBP),
    ],
    files: &[],
    refresh: ("Run the address through Post Inspector. Only new posts get the new card.", INSPECTOR),
    notes: &[
        "Unpaid posts are said to get the small card always; no source confirms it.",
        "LinkedIn is reported to fall back on a large image in the page, but not how it picks one.",
    ],
};

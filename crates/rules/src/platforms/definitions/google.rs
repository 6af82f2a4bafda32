use super::prelude::*;

const ROBOTS: Reference = vendor("https://developers.google.com/search/docs/crawling-indexing/robots/robots_txt");
const DIRECTIVES: Reference = vendor("https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag");
const SNIPPETS: Reference = vendor("https://developers.google.com/search/docs/appearance/snippet");
const UPDATES: Reference = vendor("https://developers.google.com/search/updates");
const CONTROLS: Reference = vendor("https://developers.google.com/search/blog/2019/09/more-controls-on-search");
const AGENTS: Reference = reported(
    "https://github.com/monperrus/crawler-user-agents/blob/7c7f9f254f16fcbc7d0fcb60d0a188897c00b050/crawler-user-agents.json",
);
const TITLES: Reference =
    reported("https://acewebexperts.com/google-search-might-now-use-the-og-title-for-title-links/");
const WINDOW: Reference = reported("https://ppc.land/google-slashes-web-crawl-limit-by-86-7-as-cost-pressures-mount");
const COLUMN: Reference = reported("https://glama.ai/mcp/servers/adsandcode/serp-title-width");
const LENGTH: Reference = reported("https://www.skills.sh/karero/croftweaver/website-seo-geo");

pub(super) const PLATFORM: Platform = Platform {
    id: "google",
    name: "Google",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", AGENTS),
        headers: &[],
        range: None,
        robots_token: Some(("Googlebot", ROBOTS)),
        is_verified_by_address: true,
    },
    quirks: &[(Quirk::SnippetControls, DIRECTIVES)],
    title: order(&[TitleElement, Meta("og:title")], TITLES),
    description: order(&[Meta("description")], SNIPPETS),
    image: order(&[JsonLdImage, Meta("og:image")], UPDATES),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::Nothing,
    layout: (Layout::Always(Card::Small), CONTROLS),
    page_checks: &[
        loses_card(IndexableByGoogle, DIRECTIVES),
        warns(NoNoindexProperty, DIRECTIVES),
        warns(TagsWithin(2 * MB), WINDOW),
        warns(Fits(Title, Width(652, 22)), COLUMN),
        warns(Fits(Description, Chars(160)), LENGTH),
    ],
    image_checks: &[],
    files: &[],
    refresh: (
        "The result changes when Google next crawls the page. Requesting indexing in Search Console is said to hasten that.",
        SNIPPETS,
    ),
    notes: &[
        "Google often writes its own title and text from the page, and decides for itself whether to show a picture.",
    ],
};

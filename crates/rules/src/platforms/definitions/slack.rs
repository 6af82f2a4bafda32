use super::prelude::*;

const ROBOTS: Reference = vendor("https://api.slack.com/robots");
const UNFURLING: Reference = vendor(
    "https://medium.com/slack-developer-blog/everything-you-ever-wanted-to-know-about-unfurling-but-were-afraid-to-ask-or-how-to-make-your-e64b4bb9254",
);
const LINKS: Reference = vendor("https://docs.slack.dev/messaging/unfurling-links-in-messages");
const RANGE: Reference = reported("https://github.com/vercel/next.js/issues/83926");
const OBSERVED: Reference = reported("https://slack-unfurl.onetrouper.com/");

pub(super) const PLATFORM: Platform = Platform {
    id: "slack",
    name: "Slack",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)", ROBOTS),
        headers: &[],
        range: Some((32 * KIB - 1, RANGE)),
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[(Quirk::Player(ANY_PLAYER, "Slack is reported to show the still picture, and no player."), VIDEO_TESTS)],
    title: order(&[Oembed("title"), Earliest(&["og:title", "twitter:title"])], UNFURLING),
    description: order(
        &[Oembed("description"), Earliest(&["og:description", "twitter:description"]), Meta("description")],
        UNFURLING,
    ),
    image: order(&[Oembed("thumbnail_url"), Earliest(&["og:image", "twitter:image"])], UNFURLING),
    site_name: &[Meta("og:site_name")],
    requires: Requirement::TitleOrDescription,
    layout: (Layout::ByTwitterCard, UNFURLING),
    page_checks: &[warns(TagsWithin(32 * KIB), RANGE), warns(Cut(Description, Chars(300)), OBSERVED)],
    image_checks: &[loses_picture(ImageAbsolute, UNFURLING), warns(SizeAtLeast(250, 0), OBSERVED)],
    files: &[(FileKind::Image, FilePreview::Picture, LINKS)],
    refresh: ("Wait about 30 minutes, or add a new query string to the address.", ROBOTS),
    notes: &["Slack publishes no limit on an image's weight or format. Its tag order comes from a post of 2015."],
};

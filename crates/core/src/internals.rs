//! The engine's parsers with no runtime and no network, for the benchmark and the fuzz targets.

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_fetch::{Head, RobotsTxt};
use urlmeta_model::unfurl::LinkCard;
use urlmeta_model::{Include, Options, Page};
use urlmeta_rules::{Evidence, unfurl};

use crate::pipeline;

/// Decodes, extracts and audits a page that was served as `text/html`. `in_full` adds all that a site check takes.
pub fn read(body: &[u8], url: &Url, in_full: bool) -> Page {
    let mut options = Options::default();
    let mut depth = Depth::Fields;
    if in_full {
        options.include = Include::ALL.to_vec();
        depth = Depth::Links;
    }
    let head = Head::of_file(200, Some("text/html"));
    let document = pipeline::document(body, url, &head, pipeline::delivery(&head, Vec::new()), depth);
    urlmeta_rules::report(document, Evidence::default(), &options)
}

/// The card of a page as far as the page itself and `oembed` show it, with the first picture of its article.
pub fn card(body: &[u8], url: &Url, oembed: Option<&serde_json::Value>) -> LinkCard {
    let head = Head::of_file(200, Some("text/html"));
    let document = pipeline::document(body, url, &head, pipeline::delivery(&head, Vec::new()), Depth::Card);
    let _ = unfurl::refresh(&document, url);
    let _ = unfurl::icons(&document);
    let mut card = unfurl::of_page(&document, oembed, url, url);
    let mut images = unfurl::declared_images(&document).into_iter().chain(unfurl::other_images(&document, oembed));
    card.image = images.next().map(|candidate| candidate.with_size(None));
    card
}

pub fn date(text: &str) -> Option<String> {
    urlmeta_extract::normalise_date(text)
}

/// The rule in a robots.txt that keeps `token` from `url`.
pub fn robots_rule(file: &[u8], token: &str, url: &Url) -> Option<String> {
    RobotsTxt::parse(file).rule_against(token, url)
}

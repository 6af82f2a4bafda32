//! The engine's parsers with no runtime and no network, for the benchmark and the fuzz targets.

use url::Url;
use urlmeta_model::{Include, Options, Page};

use crate::examine;
use crate::net::Document;
use crate::robots_txt::RobotsTxt;
use urlmeta_extract::Depth;

/// Decodes, extracts and audits a page that was served as `text/html`. `in_full` adds all that a site check takes.
pub fn read(body: Vec<u8>, url: &Url, in_full: bool) -> Page {
    let mut options = Options::default();
    options.include.extend(Include::ALL.iter().filter(|_| in_full));
    let document = Document { body, content_type: "text/html".into(), ..Document::empty(url.clone()) };
    urlmeta_rules::report(
        examine::parse_here(document, if in_full { Depth::Links } else { Depth::Fields }),
        urlmeta_rules::Evidence::default(),
        &options,
    )
}

pub fn date(text: &str) -> Option<String> {
    urlmeta_extract::normalise_date(text)
}

/// The rule in a robots.txt that keeps `token` from `url`.
pub fn robots_rule(file: &[u8], token: &str, url: &Url) -> Option<String> {
    RobotsTxt::parse(file).rule_against(token, url)
}

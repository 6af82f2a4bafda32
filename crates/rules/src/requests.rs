//! Says which side requests a page needs. An answer can lead to more, so callers ask again until nothing is new.

use url::Url;
use urlmeta_model::{Include, Options};

use crate::document::Document;
use crate::evidence::{Evidence, Resource, SideAnswer, SideRequest};
use crate::judge::{self, Judge};
use crate::page_rules::{self, Facts};
use crate::platforms::{self, Platform};

/// Each once, with those that `evidence` already answers.
pub fn wanted(document: &Document, evidence: &Evidence, options: &Options) -> Vec<SideRequest> {
    let mut requests = Vec::from_iter(Url::parse(&document.content.metadata.image).map(SideRequest::Image));
    if options.needs_verdicts() || options.includes(Include::Details) {
        requests.extend(document.content.oembed_url.clone().map(SideRequest::Oembed));
    }
    if options.needs_verdicts() {
        let judge = Judge::new(document, evidence);
        for platform in platforms::chosen(&options.platforms) {
            requests.extend(for_platform(platform, &judge, evidence));
            if let Some((_, other)) = judge::named_page(platform, &judge, evidence) {
                let images = Judge::without_oembed(other, evidence).image_urls(platform);
                requests.extend(images.into_iter().map(SideRequest::Image));
            }
        }
        requests.extend(page_rules::wanted(&Facts::new(document, evidence)));
    }
    permitted(requests, options)
}

/// Those that a platform's crawler makes for the page that it got.
pub fn wanted_by(platform: &Platform, document: &Document, evidence: &Evidence, options: &Options) -> Vec<SideRequest> {
    let mut requests = for_platform(platform, &Judge::new(document, evidence), evidence);
    if platform.reads_oembed() {
        requests.extend(document.content.oembed_url.clone().map(SideRequest::Oembed));
    }
    permitted(requests, options)
}

/// For answers that are at hand, as a folder's or a browser's are. `answer` gives `None` for what it cannot know.
pub fn gather(
    document: &Document,
    options: &Options,
    mut answer: impl FnMut(&SideRequest) -> Option<SideAnswer>,
) -> Evidence {
    let mut evidence = Evidence::default();
    let mut asked = Vec::new();
    let mut leads_on = true;
    while std::mem::take(&mut leads_on) {
        for request in wanted(document, &evidence, options) {
            if asked.contains(&request) {
                continue;
            }
            if let Some(answer) = answer(&request) {
                leads_on |= answer.leads_on();
                evidence.add(answer);
            }
            asked.push(request);
        }
    }
    evidence
}

fn for_platform(platform: &Platform, judge: &Judge<'_>, evidence: &Evidence) -> Vec<SideRequest> {
    let mut requests: Vec<SideRequest> = judge.image_urls(platform).into_iter().map(SideRequest::Image).collect();
    if platform.crawler.robots_token.is_none() {
        return requests;
    }
    let document = judge.document();
    let redirects = document.delivery.redirects.iter().filter_map(|hop| hop.url.parse().ok());
    let to_page = redirects.chain([document.content.url.clone()]);
    requests.extend(to_page.map(|url| SideRequest::Robots(Resource::Page, url)));
    let to_image = judge.way_to_image(platform, evidence);
    requests.extend(to_image.into_iter().map(|url| SideRequest::Robots(Resource::Image, url)));
    requests
}

fn permitted(requests: Vec<SideRequest>, options: &Options) -> Vec<SideRequest> {
    let mut permitted = Vec::new();
    for request in requests {
        let is_permitted = match &request {
            SideRequest::Oembed(_) => true,
            // A saved file is on no site.
            SideRequest::Robots(Resource::Page, url) => url.has_host(),
            SideRequest::Image(_) | SideRequest::Robots(Resource::Image, _) | SideRequest::Page(_) => {
                options.probe_image
            }
        };
        if is_permitted && !permitted.contains(&request) {
            permitted.push(request);
        }
    }
    permitted
}

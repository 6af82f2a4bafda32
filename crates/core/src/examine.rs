//! Takes a fetched page to its result: extraction, side requests, the audit and the platforms' verdicts.

use std::sync::LazyLock;

use futures_util::future::join_all;
use tokio::sync::Semaphore;
use url::Url;
use urlmeta_extract::{Depth, Html};
use urlmeta_model::{ErrorCode, Include, Options, Page, UrlError};
use urlmeta_rules::{Cut, Delivery, Document as Parsed, Evidence, ImageCheck, platforms};

use crate::net::{self, Document, OnceMap, Probe, Visit};

/// Parsing is all CPU. One more than there are cores fills the gap between two pages; more would only add to the memory.
static CORES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from) + 1));

pub(crate) async fn parse(document: Document, depth: Depth) -> Result<Parsed, UrlError> {
    let core = CORES.acquire().await;
    let parse = tokio::task::spawn_blocking(move || {
        let _core = core;
        parse_here(document, depth)
    });
    parse.await.map_err(|_| unreadable())
}

pub(crate) fn parse_here(mut document: Document, depth: Depth) -> Parsed {
    let body = std::mem::take(&mut document.body);
    let content_type = document.content_type.to_ascii_lowercase();
    let charset = content_type.split("charset=").nth(1).map(|label| label.trim_matches(['"', ' ', ';']));
    let html = Html { body: &body, url: &document.url, charset, is_xml: content_type.contains("xhtml+xml") };
    let content = urlmeta_extract::read(html, depth);
    let robots_headers = document.headers.get_all("x-robots-tag").iter();
    let delivery = Delivery {
        status: document.status,
        content_type: net::media_type(&document.content_type),
        is_attachment: net::is_attachment(&document.headers),
        robots_headers: robots_headers.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned()).collect(),
        has_bot_protection_header: net::has_challenge_header(&document.headers),
        cut: document.truncated_at.map(Cut::AtSize),
        redirects: document.redirects,
    };
    Parsed::new(content, delivery)
}

/// An image that is among `known_images` is not requested again. With `asCrawlers` the page has `details`.
pub(crate) async fn complete(parsed: Parsed, visit: &Visit<'_>, known_images: &OnceMap<Probe>) -> Page {
    let options = visit.options;
    let check = async |url: Url| {
        if !options.probe_image {
            return None;
        }
        let probe = known_images.get(url.as_str(), Box::pin(visit.image(&url))).await;
        Some(ImageCheck { probe: probe.shown(url.as_str()), bytes: probe.info.bytes })
    };
    let own_image = async { check(Url::parse(&parsed.content.metadata.image).ok()?).await };
    let for_platforms = async {
        let wants_platforms = options.includes(Include::Platforms);
        let mut evidence = Evidence::default();
        if let Some(url) = &parsed.content.oembed_url
            && (wants_platforms || options.includes(Include::Details))
        {
            evidence.oembed = Box::pin(visit.oembed(url)).await;
        }
        if wants_platforms {
            let mut requests = Vec::new();
            for url in urlmeta_rules::images_wanted(&parsed, evidence.oembed.as_ref(), platforms::ALL) {
                requests.push(check(url));
            }
            evidence.images = join_all(requests).await.into_iter().flatten().collect();
        }
        evidence
    };
    let (own_image, mut evidence) = tokio::join!(own_image, for_platforms);
    evidence.images.extend(own_image);
    report(parsed, evidence, options)
}

fn report(parsed: Parsed, evidence: Evidence, options: &Options) -> Page {
    // A crawler that is turned away is judged on the details that urlmeta itself got.
    let fallback = options.as_crawlers.then(|| urlmeta_rules::details_with(&parsed, &evidence));
    let mut page = urlmeta_rules::report(parsed, evidence, options);
    page.details = page.details.or(fallback);
    page
}

pub(crate) fn unreadable() -> UrlError {
    UrlError::new(
        ErrorCode::NetworkError,
        "urlmeta failed while reading this page. Please report its address as a bug.",
    )
}

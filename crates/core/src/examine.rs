//! Takes a fetched page to its result: extraction, side requests, the audit and the platforms' verdicts.

use std::sync::LazyLock;

use futures_util::future::join_all;
use tokio::sync::Semaphore;
use url::Url;
use urlmeta_model::{Details, ErrorCode, Include, Options, Page, Served, UrlError};
use urlmeta_rules::platforms;

use crate::net::{self, Document, OnceMap, Probe, Visit};
use crate::{audit, fix};
use urlmeta_extract::{Depth, Document as Extraction, Html};

/// Parsing is all CPU. One more than there are cores fills the gap between two pages; more would only add to the memory.
static CORES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from) + 1));

/// A page that has been read, before any side request.
pub(crate) struct Parsed {
    /// Without its body.
    pub document: Document,
    pub extraction: Extraction,
}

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
    let mut extraction = urlmeta_extract::read(html, depth);
    describe_response(&mut extraction.details, &document, &extraction.observations.robots);
    Parsed { document, extraction }
}

fn describe_response(details: &mut Details, document: &Document, robots: &[(&str, String)]) {
    details.redirects.clone_from(&document.redirects);
    details.response = Served {
        url: document.url.to_string(),
        base_url: std::mem::take(&mut details.response.base_url),
        status: document.status,
        content_type: net::media_type(&document.content_type),
        attachment: net::is_attachment(&document.headers),
        robots: audit::directives(robots, &document.headers),
    };
}

/// Has `details` wherever the page was parsed for them. An image that is among `known_images` is not requested again.
pub(crate) async fn complete(mut parsed: Parsed, visit: &Visit<'_>, known_images: &OnceMap<Probe>) -> Page {
    let (Extraction { details, oembed_url, metadata, .. }, options) = (&mut parsed.extraction, visit.options);
    let probe = async |address: &str| {
        let url = Url::parse(address).ok().filter(|_| options.probe_image)?;
        Some(known_images.get(address, Box::pin(visit.image(&url))).await)
    };
    let gather = async {
        let wants_platforms = options.includes(Include::Platforms);
        if let Some(url) = oembed_url.as_ref().filter(|_| wants_platforms || options.includes(Include::Details)) {
            details.oembed = Box::pin(visit.oembed(url)).await;
        }
        let chosen = platforms::ALL.iter().filter(|_| wants_platforms);
        let mut addresses: Vec<String> = {
            let judge = platforms::Judge::new(details);
            chosen.filter_map(|platform| judge.image_url(platform)).map(String::from).collect()
        };
        addresses.push(metadata.image.clone());
        addresses.sort();
        addresses.dedup();
        let mut requests = Vec::new();
        for address in &addresses {
            requests.push(probe(address));
        }
        let probes = join_all(requests).await.into_iter().zip(&addresses);
        details.probes = probes.filter_map(|(probe, address)| Some(probe?.shown(address))).collect();
        for image in &mut details.images {
            if let Some(probe) = details.probes.iter().find(|probe| probe.url == image.url) {
                (image.width, image.height) = (image.width.or(probe.width), image.height.or(probe.height));
            }
        }
    };
    let (own_probe, ()) = tokio::join!(probe(&metadata.image), gather);
    assemble(parsed, own_probe.as_ref(), options)
}

pub(crate) fn assemble(Parsed { document, extraction }: Parsed, probe: Option<&Probe>, options: &Options) -> Page {
    let mut page = Page::default();
    page.audit = audit::audit(&extraction, &document, probe);
    (page.ok, page.status, page.final_url) = (true, document.status, document.url.into());
    (page.metadata, page.sources) = (extraction.metadata, extraction.sources);
    if !options.include.is_empty() || options.as_crawlers {
        page.platforms = options.includes(Include::Platforms).then(|| platforms::judge_all(&extraction.details));
        page.fix = options.includes(Include::Fix).then(|| fix::snippet(&page, &extraction.details));
        page.truncated
            .extend(extraction.truncated.into_iter().filter(|_| options.includes(Include::Details)).map(str::to_owned));
        page.details = Some(extraction.details);
    }
    page
}

pub(crate) fn unreadable() -> UrlError {
    UrlError::new(
        ErrorCode::NetworkError,
        "urlmeta failed while reading this page. Please report its address as a bug.",
    )
}

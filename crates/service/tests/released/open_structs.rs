//! Structs that may gain fields. They keep the released ones, and still read the JSON that the release wrote.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use urlmeta_model::*;

use crate::traits::{error_message, read_wire};

/// Checks the type and value of each named field.
macro_rules! assert_fields {
    ($value:ident { $($field:ident: $kind:ty = $expected:expr),+ $(,)? }) => {
        $(
            let found: &$kind = &$value.$field;
            let expected: $kind = $expected;
            assert_eq!(found, &expected, stringify!($field));
        )+
    };
}
pub(crate) use assert_fields;

fn finding_json() -> Value {
    json!({
        "rule": "tag-missing", "level": "error", "subject": "og:image", "message": "No image.", "fix": "Add one.",
        "source": {"url": "a", "grade": "reported"},
    })
}

fn verdict_json() -> Value {
    json!({
        "card": "text", "title": "a", "description": "b", "image": "c", "siteName": "d", "color": "e",
        "tags": {"title": "og:title"}, "refresh": "f", "findings": [finding_json(), finding_json()], "notes": ["g"],
        "crawl": Crawl::default(),
    })
}

fn details_json() -> Value {
    json!({
        "redirects": [Redirect::default()], "response": Served::default(), "tags": [Tag::default()],
        "images": [Image::default()], "probes": [Probe::default()], "icons": [Link::default()], "videos": [],
        "feeds": [], "jsonLd": [{"@type": "Article"}], "oembed": {"type": "link"},
    })
}

#[test]
fn options() {
    let options: Options = read_wire(json!({
        "probeImage": false, "allowPartial": true, "language": "de", "include": ["fix"], "asCrawlers": true,
    }));
    assert_fields!(options {
        probe_image: bool = false,
        allow_partial: bool = true,
        language: Option<String> = Some("de".into()),
        include: Vec<Include> = vec![Include::Fix],
        as_crawlers: bool = true,
    });
    assert_eq!(read_wire::<Options>(json!({})), Options::default());

    let includes: fn(&Options, Include) -> bool = Options::includes;
    assert!(includes(&options, Include::Fix));
    assert!(includes(&options, Include::Platforms));
    assert!(!includes(&options, Include::Details));
    let is_language: fn(&str) -> bool = Options::is_language;
    assert!(is_language("pt-BR, pt;q=0.8"));
    assert!(!is_language("de\n"));

    let parameters = <Options as utoipa::IntoParams>::into_params(|| None);
    assert!(json!(parameters).as_array().unwrap().iter().any(|parameter| parameter["name"] == "probeImage"));
}

#[test]
fn verdicts() {
    let finding: Finding = read_wire(finding_json());
    assert_fields!(finding {
        rule: PlatformRule = PlatformRule::TagMissing,
        level: Level = Level::Error,
        subject: String = "og:image".into(),
        message: String = "No image.".into(),
        fix: String = "Add one.".into(),
        source: Citation = Citation { url: "a".into(), grade: Grade::Reported },
    });
    let verdict: Verdict = read_wire(verdict_json());
    assert_fields!(verdict {
        card: Card = Card::Text,
        title: String = "a".into(),
        description: String = "b".into(),
        image: String = "c".into(),
        site_name: String = "d".into(),
        color: String = "e".into(),
        tags: BTreeMap<String, String> = [("title".into(), "og:title".into())].into(),
        refresh: String = "f".into(),
        findings: Vec<Finding> = vec![finding.clone(), finding.clone()],
        notes: Vec<String> = vec!["g".into()],
        crawl: Option<Crawl> = Some(Crawl::default()),
    });
    let rules: fn(&Verdict) -> Vec<&'static str> = Verdict::rules;
    assert_eq!(rules(&verdict), ["tag-missing"]);
    let worst: fn(&Verdict) -> Option<Level> = Verdict::worst;
    assert_eq!(worst(&verdict), Some(Level::Error));
    assert_eq!(worst(&Verdict::default()), None);
}

#[test]
fn details() {
    let details: Details = read_wire(details_json());
    assert_fields!(details {
        redirects: Vec<Redirect> = vec![Redirect::default()],
        response: Served = Served::default(),
        tags: Vec<Tag> = vec![Tag::default()],
        images: Vec<Image> = vec![Image::default()],
        probes: Vec<Probe> = vec![Probe::default()],
        icons: Vec<Link> = vec![Link::default()],
        videos: Vec<Link> = Vec::new(),
        feeds: Vec<Link> = Vec::new(),
        json_ld: Vec<Value> = vec![json!({"@type": "Article"})],
        oembed: Option<Value> = Some(json!({"type": "link"})),
    });
    assert_ne!(details, Details::default());
}

#[test]
fn a_page() {
    let page_json = json!({
        "url": "a", "ok": true, "finalUrl": "b", "status": 200, "elapsedMs": 7, "title": "Tides", "description": "",
        "image": "", "imageAlt": "", "siteName": "", "favicon": "", "type": "", "author": "", "publishedAt": "",
        "canonicalUrl": "", "locale": "", "themeColor": "", "keywords": [], "sources": Sources::default(),
        "audit": Audit::default(), "platforms": {"x": verdict_json()}, "details": details_json(), "fix": "<meta>",
        "truncated": ["title"],
    });
    let page: Page = read_wire(page_json.clone());
    let verdicts: Verdicts = BTreeMap::from([("x".to_owned(), read_wire::<Verdict>(verdict_json()))]);
    assert_fields!(page {
        url: String = "a".into(),
        ok: bool = true,
        final_url: String = "b".into(),
        status: u16 = 200,
        elapsed_ms: u64 = 7,
        metadata: Metadata = Metadata { title: "Tides".into(), ..Metadata::default() },
        sources: Sources = Sources::default(),
        audit: Audit = Audit::default(),
        platforms: Option<BTreeMap<String, Verdict>> = Some(verdicts.clone()),
        details: Option<Details> = Some(read_wire(details_json())),
        fix: Option<String> = Some("<meta>".into()),
        truncated: Vec<String> = vec!["title".into()],
    });
    assert_ne!(page, Page::default());

    let mut result: UrlResult = read_wire(page_json);
    match &result {
        UrlResult::Page(read) => assert_eq!(read, &Box::new(page)),
        UrlResult::Failure(failure) => panic!("read as {failure:?}"),
    }
    let url: fn(&UrlResult) -> &str = UrlResult::url;
    let platforms: fn(&UrlResult) -> Option<&Verdicts> = UrlResult::platforms;
    let platforms_mut: fn(&mut UrlResult) -> &mut Option<Verdicts> = UrlResult::platforms_mut;
    assert_eq!(url(&result), "a");
    assert_eq!(platforms(&result), Some(&verdicts));
    *platforms_mut(&mut result) = None;
    assert_eq!(platforms(&result), None);
}

#[test]
fn a_failure() {
    let error_json = json!({"code": "HTTP_ERROR", "message": "Gone.", "status": 410});
    let error: UrlError = read_wire(error_json.clone());
    assert_fields!(error {
        code: ErrorCode = ErrorCode::HttpError,
        message: String = "Gone.".into(),
        status: Option<u16> = Some(410),
    });
    assert_eq!(error_message(error.clone()), "Gone.");
    assert_eq!(UrlError::new(ErrorCode::Timeout, "Slow."), UrlError::new(ErrorCode::Timeout, String::from("Slow.")));

    let failure_json = json!({"url": "a", "ok": false, "elapsedMs": 7, "error": error_json});
    let failure: Failure = read_wire(failure_json.clone());
    assert_fields!(failure {
        url: String = "a".into(),
        ok: bool = false,
        elapsed_ms: u64 = 7,
        error: UrlError = error.clone(),
        platforms: Option<BTreeMap<String, Verdict>> = None,
        truncated: Vec<String> = Vec::new(),
    });
    let new: fn(String, u64, UrlError) -> Failure = Failure::new;
    assert_eq!(new("a".into(), 7, error), failure);
    assert_eq!(read_wire::<UrlResult>(failure_json), UrlResult::Failure(failure));
}

#[test]
fn info() {
    let limits_json = json!({
        "maxUrlsPerRequest": 1, "fetchTimeoutMs": 2, "batchTimeoutMs": 3, "maxHtmlBytes": 4, "maxRedirects": 5,
        "fetchConcurrency": 6, "fetchHostConcurrency": 7, "rateLimitWindowMs": 8, "rateLimitMax": 9,
    });
    let limits: InfoLimits = read_wire(limits_json.clone());
    assert_fields!(limits {
        max_urls_per_request: usize = 1,
        fetch_timeout_ms: u64 = 2,
        batch_timeout_ms: u64 = 3,
        max_html_bytes: usize = 4,
        max_redirects: usize = 5,
        fetch_concurrency: usize = 6,
        fetch_host_concurrency: usize = 7,
        rate_limit_window_ms: u64 = 8,
        rate_limit_max: u64 = 9,
    });
    assert_ne!(limits, InfoLimits::default());

    let info: Info = read_wire(json!({
        "name": "a", "version": "b", "description": "c", "endpoints": [], "limits": limits_json,
        "allowsPrivateAddresses": true,
    }));
    assert_fields!(info {
        name: String = "a".into(),
        version: String = "b".into(),
        description: String = "c".into(),
        endpoints: Vec<Endpoint> = Vec::new(),
        limits: InfoLimits = limits.clone(),
        allows_private_addresses: bool = true,
    });
    assert_ne!(info, Info::default());
}

//! Structs that a program may build with a literal and take apart without `..`.

use std::borrow::Cow;

use serde_json::json;
use urlmeta_model::list::{List, Skipped};
use urlmeta_model::*;

use crate::traits::{assert_value, assert_wire};

/// Builds the struct from all its fields, takes it apart again, and checks each field's type and value.
macro_rules! literal {
    ($name:ident { $($field:ident: $kind:ty = $value:expr),+ $(,)? }) => {{
        let built = $name { $($field: $value),+ };
        let $name { $($field),+ } = &built;
        $(
            let expected: $kind = $value;
            let found: &$kind = $field;
            assert_eq!(found, &expected);
        )+
        built
    }};
}

#[test]
fn the_audit() {
    let field = literal!(FieldAudit {
        key: Field = Field::Title,
        label: String = "Title".into(),
        tag: String = "og:title".into(),
        importance: Importance = Importance::Essential,
        hint: String = "The headline.".into(),
        status: FieldStatus = FieldStatus::Published,
        source: Option<Source> = Some(Source::Og),
        scored: bool = true,
    });
    let field_json = json!({
        "key": "title", "label": "Title", "tag": "og:title", "importance": "essential", "hint": "The headline.",
        "status": "published", "source": "og", "scored": true,
    });
    assert_wire(&field, field_json.clone());

    let image_info = literal!(ImageInfo {
        status: Option<u16> = Some(200),
        content_type: Option<String> = Some("image/png".into()),
        width: Option<u32> = Some(1200),
        height: Option<u32> = Some(630),
        bytes: Option<u64> = Some(9000),
    });
    let image_json = json!({"status": 200, "contentType": "image/png", "width": 1200, "height": 630, "bytes": 9000});
    assert_wire(&image_info, image_json.clone());
    assert_eq!(ImageInfo::default().status, None);

    let summary = literal!(JsonLdSummary {
        types: Vec<String> = vec!["Article".into()],
        errors: Vec<String> = Vec::new(),
    });
    assert_wire(&summary, json!({"types": ["Article"], "errors": []}));
    assert!(JsonLdSummary::default().types.is_empty());

    let warning = literal!(Warning {
        rule: Rule = Rule::Noindex,
        level: Level = Level::Error,
        message: String = "Hidden.".into(),
    });
    assert_wire(&warning, json!({"rule": "noindex", "level": "error", "message": "Hidden."}));
    assert_eq!(Warning::new(Rule::Noindex, "Hidden."), warning);
    assert_eq!(Warning::new(Rule::Noindex, String::from("Hidden.")), warning);

    let audit = literal!(Audit {
        score: u8 = 40,
        published: usize = 1,
        inferred: usize = 2,
        missing: usize = 10,
        total: usize = 13,
        missing_essential: Vec<Field> = vec![Field::Image],
        fields: Vec<FieldAudit> = vec![field.clone()],
        indexable: bool = false,
        image: Option<ImageInfo> = Some(image_info.clone()),
        json_ld: JsonLdSummary = summary.clone(),
        warnings: Vec<Warning> = vec![warning.clone()],
    });
    let audit_json = json!({
        "score": 40, "published": 1, "inferred": 2, "missing": 10, "total": 13, "missingEssential": ["image"],
        "fields": [field_json], "indexable": false, "image": image_json, "jsonLd": {"types": ["Article"]},
        "warnings": [{"rule": "noindex"}],
    });
    assert_wire(&audit, audit_json);
    assert_eq!(Audit::default().score, 0);
}

#[test]
fn the_fields_and_their_sources() {
    let metadata = literal!(Metadata {
        title: String = "title".into(),
        description: String = "description".into(),
        image: String = "image".into(),
        image_alt: String = "imageAlt".into(),
        site_name: String = "siteName".into(),
        favicon: String = "favicon".into(),
        r#type: String = "type".into(),
        author: String = "author".into(),
        published_at: String = "publishedAt".into(),
        canonical_url: String = "canonicalUrl".into(),
        locale: String = "locale".into(),
        theme_color: String = "themeColor".into(),
        keywords: Vec<String> = vec!["keywords".into()],
    });
    let sources = literal!(Sources {
        title: Option<Source> = Some(Source::Og),
        description: Option<Source> = Some(Source::Twitter),
        image: Option<Source> = Some(Source::JsonLd),
        image_alt: Option<Source> = Some(Source::Html),
        site_name: Option<Source> = Some(Source::Derived),
        favicon: Option<Source> = None,
        r#type: Option<Source> = Some(Source::Og),
        author: Option<Source> = Some(Source::Twitter),
        published_at: Option<Source> = Some(Source::JsonLd),
        canonical_url: Option<Source> = Some(Source::Html),
        locale: Option<Source> = Some(Source::Derived),
        theme_color: Option<Source> = None,
        keywords: Option<Source> = Some(Source::Og),
    });
    let text: fn(&Metadata, Field) -> Cow<'_, str> = Metadata::text;
    let get: fn(&Sources, Field) -> Option<Source> = Sources::get;
    for &field in Field::ALL {
        let name = field.as_str();
        assert_eq!(text(&metadata, field), name);
        let value = if field == Field::Keywords { json!([name]) } else { json!(name) };
        assert_wire(&metadata, json!({name: value}));
        assert_wire(&sources, json!({name: get(&sources, field)}));
        assert_eq!(text(&Metadata::default(), field), "");
        assert_eq!(get(&Sources::default(), field), None);
    }
}

#[test]
fn the_parts_of_the_details() {
    let redirect = literal!(Redirect { url: String = "a".into(), status: u16 = 301 });
    assert_wire(&redirect, json!({"url": "a", "status": 301}));
    assert_ne!(redirect, Redirect::default());

    let served = literal!(Served {
        url: String = "a".into(),
        base_url: String = "b".into(),
        status: u16 = 200,
        content_type: String = "text/html".into(),
        attachment: bool = true,
        robots: Vec<String> = vec!["noindex".into()],
    });
    let served_json = json!({
        "url": "a", "baseUrl": "b", "status": 200, "contentType": "text/html", "attachment": true, "robots": ["noindex"],
    });
    assert_wire(&served, served_json);
    assert_ne!(served, Served::default());

    let tag = literal!(Tag {
        element: Element = Element::Meta,
        key: String = "og:title".into(),
        name: Option<String> = Some("title".into()),
        value: String = "Tides".into(),
        offset: usize = 12,
        length: usize = 40,
        in_head: bool = true,
    });
    let tag_json = json!({
        "element": "meta", "key": "og:title", "name": "title", "value": "Tides", "offset": 12, "length": 40,
        "inHead": true,
    });
    assert_wire(&tag, tag_json);
    assert_ne!(tag, Tag::default());

    let image = literal!(Image {
        url: String = "a".into(),
        alt: String = "b".into(),
        width: Option<u32> = Some(2),
        height: Option<u32> = None,
        sources: Vec<Source> = vec![Source::Og],
    });
    assert_wire(&image, json!({"url": "a", "alt": "b", "width": 2, "height": null, "sources": ["og"]}));
    assert_ne!(image, Image::default());

    let probe = literal!(Probe {
        url: String = "a".into(),
        status: Option<u16> = Some(200),
        content_type: Option<String> = Some("image/png".into()),
        format: Option<String> = Some("PNG".into()),
        width: Option<u32> = Some(2),
        height: Option<u32> = Some(1),
        at_least_bytes: u64 = 70,
        attachment: bool = false,
        error: Option<String> = None,
        unchecked: Option<String> = Some("Slow.".into()),
    });
    let probe_json = json!({
        "url": "a", "status": 200, "contentType": "image/png", "format": "PNG", "width": 2, "height": 1,
        "atLeastBytes": 70, "attachment": false, "error": null, "unchecked": "Slow.",
    });
    assert_wire(&probe, probe_json);
    assert_ne!(probe, Probe::default());

    let link = literal!(Link {
        url: String = "a".into(),
        key: String = "icon".into(),
        r#type: String = "image/png".into(),
        sizes: String = "32x32".into(),
        title: String = "b".into(),
    });
    assert_wire(&link, json!({"url": "a", "key": "icon", "type": "image/png", "sizes": "32x32", "title": "b"}));
    assert_ne!(link, Link::default());
}

#[test]
fn the_parts_of_a_verdict() {
    let crawl = literal!(Crawl {
        user_agent: String = "Bot".into(),
        range: Option<String> = Some("bytes=0-9".into()),
        status: Option<u16> = Some(206),
        image_status: Option<u16> = None,
    });
    assert_wire(&crawl, json!({"userAgent": "Bot", "range": "bytes=0-9", "status": 206, "imageStatus": null}));
    assert_ne!(crawl, Crawl::default());

    let citation = literal!(Citation { url: String = "a".into(), grade: Grade = Grade::Vendor });
    assert_wire(&citation, json!({"url": "a", "grade": "vendor"}));
}

#[test]
fn requests_and_answers() {
    let request = literal!(Request {
        urls: Vec<String> = vec!["a".into()],
        options: Options = Options::default(),
    });
    assert_wire(&request, json!({"urls": ["a"], "probeImage": true}));

    let failure = UrlResult::Failure(Failure::new("a".into(), 1, UrlError::new(ErrorCode::Timeout, "Slow.")));
    let totals = literal!(Summary { requested: usize = 1, succeeded: usize = 0, failed: usize = 1 });
    assert_wire(&totals, json!({"requested": 1, "succeeded": 0, "failed": 1}));
    let count: fn(&mut Summary, &UrlResult) = Summary::count;
    let mut counted = Summary::default();
    count(&mut counted, &failure);
    assert_eq!(counted, totals);

    let answer = literal!(Answer {
        results: Vec<UrlResult> = vec![failure.clone()],
        summary: Summary = totals,
    });
    assert_wire(&answer, json!({"results": [{"url": "a", "ok": false}], "summary": {"failed": 1}}));
    let new: fn(Vec<UrlResult>) -> Answer = Answer::new;
    assert_eq!(new(vec![failure]), answer);

    let refusal = literal!(RequestError {
        code: RequestErrorCode = RequestErrorCode::RateLimited,
        message: String = "Wait.".into(),
        retry_after_seconds: Option<u64> = Some(3),
    });
    let refusal_json = json!({"code": "RATE_LIMITED", "message": "Wait.", "retryAfterSeconds": 3});
    assert_wire(&refusal, refusal_json.clone());
    let body = literal!(ErrorBody { error: RequestError = refusal.clone() });
    assert_wire(&body, json!({"error": refusal_json}));
}

#[test]
fn the_descriptive_answers() {
    let endpoint = literal!(Endpoint {
        method: String = "GET".into(),
        path: String = "/".into(),
        description: String = "a".into(),
    });
    assert_wire(&endpoint, json!({"method": "GET", "path": "/", "description": "a"}));

    let health = literal!(Health {
        status: String = "ok".into(),
        uptime_seconds: u64 = 4,
        timestamp: String = "2026-01-01T00:00:00.000Z".into(),
    });
    assert_wire(&health, json!({"status": "ok", "uptimeSeconds": 4, "timestamp": "2026-01-01T00:00:00.000Z"}));
}

#[test]
fn lists() {
    let heading = literal!(Skipped { line: usize = 1, text: String = "Our pages".into() });
    assert_value(&heading);
    let pages = literal!(List {
        urls: Vec<String> = vec!["a.example/x".into()],
        skipped: Vec<Skipped> = vec![heading.clone()],
    });
    assert_value(&pages);
    let split: fn(&str) -> List = list::split;
    assert_eq!(split("Our pages\na.example/x\n"), pages);
    assert_eq!(split(""), List::default());
}

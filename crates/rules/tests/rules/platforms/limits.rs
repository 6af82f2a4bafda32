//! Every limit of every platform, just inside and just outside. The numbers are written out again on purpose.

use serde_json::json;
use urlmeta_model::{Probe, Redirect};
use urlmeta_rules::platforms::{DEFAULT, by_id};

use super::{IMAGE, Sample, metas, outline};

/// A page that keeps the limit, one that breaks it, and the verdict on that one.
type Row = (Sample, Sample, &'static str);

fn page() -> Sample {
    Sample::complete()
}

fn image(change: impl FnOnce(&mut Probe)) -> Sample {
    page().changed(|sample| change(&mut sample.probes[0]))
}

fn sized(width: u32, height: u32) -> Sample {
    image(|probe| (probe.width, probe.height) = (Some(width), Some(height)))
}

fn small(width: u32, height: u32) -> Sample {
    sized(width, height).with("twitter:card", "summary")
}

fn format(name: &str) -> Sample {
    image(|probe| probe.format = Some(name.into()))
}

fn at(address: &str) -> Sample {
    image(|probe| probe.url = url::Url::parse("https://example.com/notes/").unwrap().join(address).unwrap().into())
        .with("og:image", address)
}

fn up_to(most: usize, make: impl Fn(usize) -> Sample, expected: &'static str) -> Row {
    (make(most), make(most + 1), expected)
}

fn window(most: usize, expected: &'static str) -> Row {
    up_to(
        most,
        |end| page().changed(|d| d.tags.iter_mut().for_each(|tag| (tag.offset, tag.length) = (end - 50, 50))),
        expected,
    )
}

fn weight(most: usize, expected: &'static str) -> Row {
    up_to(most, |bytes| image(|probe| probe.at_least_bytes = bytes as u64), expected)
}

fn text(key: &'static str, most: usize, expected: &'static str) -> Row {
    up_to(most, |count| page().with(key, &"n".repeat(count)), expected)
}

fn redirects(most: usize) -> Row {
    up_to(
        most,
        |count| page().changed(|d| d.delivery.redirects = vec![Redirect::default(); count]),
        "none, error too-many-redirects",
    )
}

fn needs(key: &str, expected: &'static str) -> Row {
    (page(), page().without(key), expected)
}

fn noindex(expected: &'static str) -> Row {
    (page().with("robots", "nofollow"), page().with("robots", "noindex"), expected)
}

fn robots_property(directive: &str) -> Sample {
    Sample::read(&format!(
        "<title>Plain</title><meta name=description content=Text>{}",
        metas(&format!("og:image={IMAGE}; robots={directive}"))
    ))
}

fn untyped() -> Row {
    (page(), page().changed(|sample| sample.delivery.is_content_type_missing = true), "none, error page-format")
}

fn player(sample: Sample) -> Sample {
    let sample = sample.with("twitter:card", "player").with("twitter:player", "https://example.com/play");
    sample.with("twitter:player:width", "640").with("twitter:player:height", "360")
}

fn player_needs(key: &str) -> Row {
    (player(page()), player(page()).without(key), "none, error tag-missing")
}

fn shared_at(path: &str) -> Sample {
    page().changed(|sample| sample.url = format!("https://example.com{path}"))
}

fn oembed(kind: &str) -> Sample {
    page().with_oembed(json!({"version": "1.0", "type": kind, "title": "Tides", "thumbnail_url": IMAGE}))
}

/// In the order of the platform's own checks.
fn rows(id: &str) -> Vec<Row> {
    const HEAVY: &str = "text, error image-too-heavy";
    const TITLE: &str = "large, warning title-cut";
    const DESCRIPTION: &str = "large, warning description-cut";
    let gif = |width| sized(width, 720).changed(|sample| sample.probes[0].format = Some("GIF".into()));
    match id {
        "facebook" => vec![
            window(1_000_000, "none, error tags-too-late"),
            window(524_288, "large, warning tags-too-late"),
            text("og:title", 100, TITLE),
            weight(8_000_000, HEAVY),
            (format("WebP"), format("SVG"), "text, error image-format"),
            (sized(200, 200), sized(200, 199), "text, error image-too-small"),
            (sized(600, 315), sized(599, 315), "small, warning image-too-small"),
            (sized(1528, 1000), sized(1527, 1000), "large, warning image-ratio"),
            (format("WebP"), format("AVIF"), "large, warning image-format"),
            needs("og:image:height", "large, warning image-size-undeclared"),
        ],
        "x" => vec![
            window(2_000_000, "none, error tags-too-late"),
            player_needs("twitter:player"),
            player_needs("twitter:player:width"),
            player_needs("twitter:player:height"),
            needs("twitter:card", "small, warning tag-missing, warning image-ratio"),
            (page().with("twitter:card", "app"), page().with("twitter:card", "large"), "small, warning tag-invalid"),
            text("twitter:title", 70, TITLE),
            text("twitter:description", 200, DESCRIPTION),
            (player(sized(350, 196)), player(sized(349, 196)), "none, error image-too-small"),
            weight(4_999_999, HEAVY),
            (format("GIF"), format("SVG"), "text, error image-format"),
            (sized(300, 157), sized(300, 156), "text, error image-too-small"),
            (small(144, 144), small(143, 144), "text, error image-too-small"),
            (sized(4096, 2048), sized(4097, 2048), "text, error image-too-large"),
            (sized(2500, 1000), sized(2501, 1000), "large, warning image-ratio"),
            (small(800, 1000), small(799, 1000), "small, warning image-ratio"),
        ],
        "linkedin" => vec![
            needs("og:url", "large, warning tag-missing"),
            text("og:title", 150, TITLE),
            text("og:title", 70, TITLE),
            text("og:description", 300, DESCRIPTION),
            text("og:description", 100, DESCRIPTION),
            weight(5_000_000, HEAVY),
            (sized(1200, 627), sized(1200, 626), "large, warning image-too-small"),
            (sized(1528, 1000), sized(1527, 1000), "large, warning image-ratio"),
            (format("GIF"), format("WebP"), "large, warning image-format"),
        ],
        "slack" => vec![
            window(32_768, "large, warning tags-too-late"),
            text("og:description", 300, DESCRIPTION),
            (at(IMAGE), at("/a.png"), "text, error image-relative"),
            (sized(250, 130), sized(249, 130), "large, warning image-too-small"),
        ],
        "discord" => vec![
            redirects(5),
            (page(), page().changed(|sample| sample.delivery.is_attachment = true), "none, error page-format"),
            untyped(),
            up_to(
                50_000_000,
                |bytes| page().changed(|d| d.delivery.bytes = Some(bytes as u64)),
                "none, error page-format",
            ),
            text("og:site_name", 256, "none, error tag-invalid"),
            text("og:image:alt", 4096, "none, error tag-invalid"),
            text("twitter:image:alt", 4096, "none, error tag-invalid"),
            text("og:video", 2048, "none, error tag-invalid"),
            text("og:video:url", 2048, "none, error tag-invalid"),
            text("og:video:secure_url", 2048, "none, error tag-invalid"),
            text("twitter:player:stream", 2048, "none, error tag-invalid"),
            (page().with("og:title", &"é".repeat(35)), page().with("og:title", &("é".repeat(35) + "n")), TITLE),
            text("og:description", 350, DESCRIPTION),
            up_to(2048, |length| at(&format!("{IMAGE:x<length$}")), "none, error tag-invalid"),
            (at("/a.png"), at("a.png"), "text, error image-relative"),
            (format("AVIF"), format("SVG"), "text, error image-format"),
            (
                page().with("og:image:type", "image/png"),
                page().with("og:image:type", "image/svg+xml"),
                "large, warning tag-invalid",
            ),
            weight(8_000_000, "large, warning image-too-heavy"),
        ],
        "whatsapp" => vec![
            window(300_000, "none, error tags-too-late"),
            (
                page(),
                page().changed(|d| d.tags.iter_mut().for_each(|tag| tag.in_head = false)),
                "none, error tags-too-late",
            ),
            needs("og:title", "large, warning tag-missing"),
            needs("og:description", "large, warning tag-missing"),
            needs("og:url", "large, warning tag-missing"),
            text("og:description", 80, DESCRIPTION),
            (at(IMAGE), at("//example.com/a.png"), "text, error image-relative"),
            weight(599_999, HEAVY),
            weight(300_000, "large, warning image-too-heavy"),
            (sized(300, 200), sized(299, 200), "small, warning image-too-small"),
            (sized(1200, 300), sized(1201, 300), "large, warning image-ratio"),
        ],
        "imessage" => vec![
            window(1_000_000, "none, error tags-too-late"),
            text("og:title", 44, TITLE),
            weight(10_000_000, HEAVY),
            (sized(150, 80), sized(149, 80), "text, error image-too-small"),
            (sized(900, 470), sized(899, 470), "large, warning image-too-small"),
        ],
        "telegram" => vec![
            noindex("large, warning robots-blocked"),
            weight(5_000_000, "large, warning image-too-heavy"),
            (format("JPEG"), format("GIF"), "large, warning image-format"),
            (sized(200, 100), sized(199, 100), "large, warning image-too-small"),
        ],
        "mastodon" => vec![
            redirects(3),
            (
                page(),
                page().changed(|sample| sample.delivery.content_type = "application/xhtml+xml".into()),
                "none, error page-format",
            ),
            untyped(),
            (oembed("link"), oembed("article"), "none, error tag-invalid"),
            up_to(2692, |length| page().with("og:url", &format!("{IMAGE:x<length$}")), "none, error tag-invalid"),
            window(1_048_576, "none, error tags-too-late"),
            weight(8_388_607, HEAVY),
            (format("WebP"), format("AVIF"), "text, error image-format"),
            (sized(7680, 4320), sized(7681, 4320), "text, error image-too-large"),
            (gif(1280), gif(1281), "text, error image-too-large"),
            (sized(1528, 1000), sized(1527, 1000), "large, warning image-ratio"),
            (sized(800, 1000), sized(799, 1000), "small, warning image-ratio"),
            (player(sized(1424, 1000)), player(sized(1423, 1000)), "large, warning image-ratio"),
        ],
        "bluesky" => vec![
            (shared_at("/docs/next.js/"), shared_at("/docs/next.js"), "none, error address-like-file"),
            weight(1_000_000, "large, warning image-too-heavy"),
            (
                page(),
                image(|probe| probe.content_type = Some("application/octet-stream".into())),
                "large, warning image-format",
            ),
            (page(), image(|probe| probe.attachment = true), "large, warning image-format"),
            (sized(1528, 1000), sized(1527, 1000), "large, warning image-ratio"),
        ],
        "google" => vec![
            noindex("none, error robots-blocked"),
            (robots_property("all"), robots_property("noindex"), "small, warning robots-blocked"),
            window(2_000_000, "small, warning tags-too-late"),
            text("title", 54, "small, warning title-cut"),
            text("description", 160, "small, warning description-cut"),
        ],
        other => panic!("{other} has no tests"),
    }
}

#[test]
fn every_limit_holds_on_both_sides() {
    for platform in DEFAULT {
        let rows = rows(platform.id);
        let page_checks = platform.page_checks.iter().map(|check| (format!("{:?}", check.limit), check.source));
        let image_checks = platform.image_checks.iter().map(|check| (format!("{:?}", check.limit), check.source));
        let checks: Vec<_> = page_checks.chain(image_checks).collect();
        assert_eq!(rows.len(), checks.len(), "{}", platform.id);
        for ((limit, source), (inside, outside, expected)) in checks.into_iter().zip(rows) {
            let (inside, outside) = (inside.on(platform.id), outside.on(platform.id));
            let context = format!("{} {limit}", platform.id);
            assert!(outline(&outside).starts_with(expected), "{context}: {}", outline(&outside));
            let found = &outside.findings[0];
            assert_eq!((found.source.url.as_str(), found.source.grade), (source.url, source.grade), "{context}");
            let is_alike = |other: &urlmeta_model::Finding| {
                (other.rule, other.level, &other.source) == (found.rule, found.level, &found.source)
            };
            assert!(!inside.findings.iter().any(is_alike), "{context}: {}", outline(&inside));
        }
    }
}

#[test]
fn a_complete_page_breaks_none() {
    for platform in DEFAULT {
        assert_eq!(outline(&page().on(platform.id)), if platform.id == "google" { "small" } else { "large" });
    }
}

#[test]
fn a_light_picture_of_1200_by_630_breaks_none() {
    for format in ["JPEG", "PNG"] {
        let sample = image(|probe| {
            probe.format = Some(format.into());
            probe.at_least_bytes = 300_000;
        });
        for platform in DEFAULT {
            assert_eq!(sample.on(platform.id).findings, [], "{}", platform.id);
        }
    }
}

#[test]
fn text_is_cut_by_characters_or_bytes_but_never_by_screen() {
    let sample = page().with("og:title", &"港".repeat(80)).with("title", &"港".repeat(80));
    let lengths = ["x", "discord", "imessage", "linkedin", "google"].map(|id| sample.on(id).title.chars().count());
    assert_eq!(lengths, [70, 23, 44, 80, 80]);
    assert!(by_id("myspace").is_none());
}

#[test]
fn an_image_that_is_unchecked_is_assumed_usable_and_a_broken_one_is_lost() {
    let (unchecked, broken) =
        (page().changed(|sample| sample.probes.clear()), image(|probe| probe.error = Some("404".into())));
    assert_eq!(outline(&unchecked.on("whatsapp")), "large, warning image-unchecked");
    assert_eq!(
        (outline(&broken.on("whatsapp")), broken.on("whatsapp").image),
        ("text, error image-broken".into(), String::new())
    );
    assert_eq!(outline(&broken.on("telegram")), "text, warning image-broken");
}

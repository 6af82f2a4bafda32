//! Which tag each platform takes, and which layout it picks.

use rstest::rstest;
use serde_json::json;
use urlmeta_model::{Image, Source};

use super::{IMAGE, Sample, outline};

/// Has a tag of every kind, Twitter's ahead of Open Graph's.
fn everything() -> Sample {
    let keys = [
        "twitter:title",
        "twitter:description",
        "twitter:image",
        "og:title",
        "og:description",
        "og:image",
        "title",
        "description",
    ];
    let article = r#"{"@type": "NewsArticle", "headline": "a", "description": "b"}"#;
    Sample::with_tags(&keys.map(|key| (key, IMAGE))).plus("application/ld+json", article).changed(|sample| {
        sample.images.push(Image { url: IMAGE.into(), sources: vec![Source::JsonLd], ..Image::default() });
    })
}

/// The tags that a part comes from as each winner in turn is taken away.
fn order(id: &str, part: &str) -> String {
    let (mut sample, mut found) = (everything(), Vec::new());
    while let Some(tag) = sample.on(id).tags.remove(part).filter(|tag| !found.contains(tag)) {
        sample = match tag.as_str() {
            "JSON-LD image" => sample.changed(|sample| sample.images.clear()),
            other if other.starts_with("JSON-LD") => sample.changed(|sample| sample.json_ld.clear()),
            other => sample.without(other.trim_matches(['<', '>'])),
        };
        found.push(tag);
    }
    found.join(" > ").replace(&format!(":{part}"), "")
}

#[rstest]
#[case("facebook", ["og > <title>", "og", "og"])]
#[case("x", ["twitter > og", "twitter > og", "twitter > og"])]
#[case("linkedin", ["og", "og", "og"])]
#[case("slack", ["twitter > og", "twitter > og > description", "twitter > og"])]
#[case("discord", ["twitter > og", "twitter > og", "og > twitter"])]
#[case("whatsapp", ["og > <title>", "og > description", "og"])]
#[case("imessage", ["og > <title>", "", "og"])]
#[case("telegram", ["og > twitter > <title>", "og", "og > twitter"])]
#[case("mastodon", ["JSON-LD headline > og > <title>", "JSON-LD description > og > description", "og"])]
#[case("bluesky", ["og > twitter > <title> > URL", "og > twitter > description", "og > twitter"])]
#[case("google", ["<title> > og", "description", "JSON-LD image > og"])]
fn each_platform_has_its_own_order(#[case] id: &str, #[case] expected: [&str; 3]) {
    assert_eq!(["title", "description", "image"].map(|part| order(id, part)), expected);
}

#[rstest]
#[case("facebook", "text, error tag-missing, warning tag-missing")]
#[case("x", "none, error tag-missing")]
#[case("whatsapp", "text, error tag-missing, warning tag-missing")]
#[case("discord", "none, error tag-missing")]
#[case("telegram", "text, warning tag-missing, warning tag-missing")]
#[case("google", "text, warning tag-missing, warning tag-missing")]
fn a_page_with_only_a_title(#[case] id: &str, #[case] expected: &str) {
    let verdict = Sample::with_tags(&[("title", "Plain")]).on(id);
    assert!(outline(&verdict).starts_with(expected), "{}", outline(&verdict));
    assert_eq!(verdict.title.is_empty(), expected.starts_with("none"));
}

#[test]
fn layouts_follow_the_picture_or_the_last_card_tag() {
    let sized = |width, height| {
        Sample::complete().changed(|d| (d.probes[0].width, d.probes[0].height) = (Some(width), Some(height)))
    };
    let cards = |id, samples: [Sample; 2]| samples.map(|sample| sample.on(id).card.as_str());
    assert_eq!(cards("linkedin", [sized(401, 210), sized(400, 210)]), ["large", "small"]);
    assert_eq!(cards("mastodon", [sized(601, 600), sized(600, 600)]), ["large", "small"]);
    let summary = Sample::complete().plus("twitter:card", "summary");
    for id in ["x", "slack"] {
        assert_eq!(cards(id, [Sample::complete(), summary.clone()]), ["large", "small"]);
    }
    let of_type = |og_type| Sample::complete().plus("og:type", og_type);
    assert_eq!(cards("telegram", [of_type("website"), of_type("article")]), ["large", "small"]);
}

#[test]
fn discord_is_strict_about_keys_pairs_and_colours() {
    let pair = Sample::with_tags(&[("title", "Plain"), ("description", "Text")]);
    assert_eq!([pair.on("discord").title, pair.plus("og:description", "Social").on("discord").title], ["Plain", ""]);

    let shouting = Sample::complete().without("og:title").plus("OG:Title", "Loud");
    assert_eq!([shouting.on("discord").title, shouting.on("mastodon").title], ["", "Loud"]);
    let renamed = Sample::complete().changed(|sample| sample.tags[5].name = Some("image".into()));
    assert_eq!([renamed.on("discord").image.as_str(), renamed.on("linkedin").image.as_str()], ["", IMAGE]);
    assert!(renamed.on("discord").findings[0].message.contains("name hides its property"));

    let coloured = Sample::complete().plus("theme-color", "#000000").plus("theme-color", "#224466cc");
    assert_eq!(coloured.on("discord").color, "#224466cc");
    assert_eq!(outline(&coloured.plus("theme-color", "#246").on("discord")), "large, warning tag-invalid");
}

#[rstest]
#[case(r#"[{"@type": "Person"}, {"@type": "WebPage", "headline": "Linked"}]"#, "Linked")]
#[case(r#"{"@type": "Article", "headline": "Linked"}"#, "Harbour notes")]
#[case(r#"{"@graph": [{"@type": "NewsArticle", "headline": "Linked"}]}"#, "Harbour notes")]
fn mastodon_reads_only_two_top_level_types(#[case] block: &str, #[case] expected: &str) {
    assert_eq!(Sample::complete().plus("application/ld+json", block).on("mastodon").title, expected);
}

#[test]
fn oembed_replaces_leads_or_fills_in() {
    let with = |sample: Sample, document| sample.changed(|sample| sample.oembed = Some(document));
    let link = with(Sample::complete(), json!({"version": "1.0", "type": "link", "title": "Embedded"}));
    assert_eq!(["mastodon", "slack", "discord"].map(|id| link.on(id).title), ["Embedded", "Embedded", "Harbour notes"]);
    assert_eq!(
        (outline(&link.on("mastodon")), link.on("mastodon").description),
        ("text, error oembed-incomplete, warning oembed-differs".into(), String::new())
    );
    assert_eq!(
        with(Sample::complete(), json!({"version": "1.0", "type": "rich", "title": "Embedded"})).on("mastodon").title,
        "Harbour notes"
    );

    let thumbnail =
        |height| json!({"title": "Embedded", "thumbnail_url": IMAGE, "thumbnail_width": 1, "thumbnail_height": height});
    assert_eq!(
        [Some(1), None].map(|height| with(Sample::with_tags(&[]), thumbnail(height)).on("discord").image),
        [IMAGE, ""]
    );
}

#[rstest]
#[case("max-snippet:5", "Plain", "small")]
#[case("max-snippet:-1", "Plain text", "small")]
#[case("noimageindex", "Plain text", "text")]
#[case("nosnippet", "", "small")]
#[case("max-image-preview:none", "Plain text", "text")]
fn google_obeys_snippet_controls(#[case] directive: &str, #[case] description: &str, #[case] card: &str) {
    let verdict =
        Sample::complete().changed(|sample| sample.delivery.robots_headers = vec![directive.into()]).on("google");
    assert_eq!((verdict.description.as_str(), verdict.card.as_str()), (description, card));
}

//! How Discord reads a page.

use rstest::rstest;
use serde_json::json;

use super::{IMAGE, Sample, json_ld, metas, outline};

fn page(more: &str) -> Sample {
    Sample::read(&metas(&format!("og:title=Title; og:description=Text; og:image={IMAGE}; {more}")))
}

#[rstest]
#[case("", "small Title Text")]
#[case("og:image=/b.png", "large Title Text")]
#[case("twitter:card=photo", "large  ")]
#[case("og:type=video.other; og:video=/v.mp4", "large Title ")]
#[case("twitter:card=player; twitter:player:stream=/v.mp4", "large Title ")]
#[case("og:type=video.other", "small Title Text")]
#[case("og:type=video.other; og:video=/embed; og:video:type=text/html", "small Title Text")]
#[case("twitter:card=summary_large_image; og:type=rich", "small Title Text")]
#[case("og:type=rich; twitter:card=summary_large_image", "large Title Text")]
#[case("twitter:card=summary_large_image; twitter:card=summary; og:type=article", "large Title Text")]
fn the_last_layout_tag_wins(#[case] more: &str, #[case] expected: &str) {
    let verdict = page(more).on("discord");
    assert_eq!(format!("{} {} {}", verdict.card, verdict.title, verdict.description), expected);
    assert_eq!(verdict.findings, []);
}

#[test]
fn a_video_object_makes_a_card() {
    let video = json!({"@type": "VideoObject", "name": "Tides", "description": "Text", "thumbnailUrl": [IMAGE]});
    let verdict = Sample::read(&json_ld(&video.to_string())).on("discord");
    assert_eq!(
        [outline(&verdict), verdict.title, verdict.description, verdict.image],
        ["small", "Tides", "Text", IMAGE]
    );
}

#[rstest]
#[case("<meta property=og:title value=V>", "V")]
#[case("<meta property=og:title content=C value=V>", "C")]
#[case("<meta property=og:title content='' value=V>", "")]
fn value_stands_in_for_a_missing_content(#[case] html: &str, #[case] expected: &str) {
    let sample = Sample::read(&format!("\u{feff}{html}"));
    assert_eq!(sample.on("discord").title, expected);
    assert_ne!(sample.on("x").title, "V");
}

#[rstest]
#[case("application/json+oembed", "OE", "Provider")]
#[case("text/xml+oembed", "", "Site")]
fn oembed_is_read_in_json_only(#[case] media_type: &str, #[case] title: &str, #[case] site_name: &str) {
    let html = format!("<link type={media_type} href=/o>{}", metas("og:description=Text; og:site_name=Site"));
    let verdict = Sample::read(&html).with_oembed(json!({"title": "OE", "provider_name": "Provider"})).on("discord");
    assert_eq!([verdict.title, verdict.site_name], [title, site_name]);
}

#[test]
fn a_declared_type_belongs_to_the_image_above_it() {
    assert_eq!(outline(&page("og:image=/b.svg; og:image:type=image/svg+xml").on("discord")), "large");
    assert_eq!(
        outline(&page("og:image:type=image/svg+xml; og:image=/b.png").on("discord")),
        "large, warning tag-invalid"
    );
}

#[rstest]
#[case("<script id=discord:component-embed type=application/json>{}</script>", true)]
#[case("<link rel=discord:component-embed href=/embed.json>", true)]
#[case("<script id=other type=application/json>{}</script>", false)]
fn a_component_embed_is_noted(#[case] html: &str, #[case] is_noted: bool) {
    assert_eq!(Sample::read(html).on("discord").notes[0].contains("component embed"), is_noted);
}

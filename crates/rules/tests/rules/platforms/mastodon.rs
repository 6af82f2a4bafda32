//! How Mastodon reads a page.

use rstest::rstest;
use serde_json::{Value, json};

use super::{IMAGE, Sample, json_ld, metas, outline};

const STORY: &str = r#"{"@type": "NewsArticle", "headline": "Gate shut", "description": "The harbour's closed",
    "author": {"name": "Night Desk"}, "publisher": [{"@type": "Organization", "name": "Quay News"}]}"#;
const LIST: &str = r#"{"@type": "ItemList", "name": "Other", "description": "Not this"}"#;

fn tagged() -> String {
    metas(&format!("og:title=Tagged; og:description=Text; og:image={IMAGE}; og:site_name=Tagged site"))
}

#[rstest]
#[case::in_cdata(json_ld(&format!("\n//<![CDATA[\n{STORY}\n//]]>\n")))]
#[case::after_broken_json(format!("<body>{}{}", json_ld("not JSON"), json_ld(STORY)))]
#[case::after_null(format!("<body>{}{}", json_ld("null"), json_ld(STORY)))]
#[case::after_another_block(format!("<body>{}{}", json_ld(&format!("[{LIST}]")), json_ld(STORY)))]
#[case::after_another_node(format!("<body>{}", json_ld(&format!("[{LIST}, null, {STORY}]"))))]
#[case::ahead_of_tags(tagged() + &json_ld(STORY))]
#[case::open_graph(metas(
    "og:title=Gate shut; og:description=The harbour's closed; og:site_name=Quay News; og:author=Night Desk"
))]
fn the_card_has_title_description_site_and_author(#[case] html: String) {
    let verdict = Sample::read(&html).on("mastodon");
    assert_eq!(
        [verdict.title, verdict.description, verdict.site_name],
        ["Gate shut", "The harbour's closed", "Quay News"]
    );
    assert_eq!(verdict.notes[0], "Mastodon shows \"By Night Desk\" in place of the description.");
}

#[test]
fn plain_html_is_enough_and_a_description_is_not_asked_of_an_author() {
    let plain =
        Sample::read("<title>Gate shut</title><meta name=description content='It&#39;s closed'>").on("mastodon");
    assert_eq!([plain.title, plain.description], ["Gate shut", "It's closed"]);
    assert_eq!(plain.notes.len(), 1);

    let signed = Sample::read(&metas(&format!("og:title=T; og:author=Night Desk; og:image={IMAGE}")));
    assert_eq!(outline(&signed.on("mastodon")), "large");
}

#[rstest]
#[case("Tom &amp; Jerry&#8217;s", "Tom & Jerry’s")]
#[case("Tom &amp;amp; Jerry", "Tom & Jerry")]
#[case("A &quot;b&quot; c", "Tagged")]
#[case("A &#034;b&#034; c", "Tagged")]
#[case("A &amp;quot;b&amp;quot; c", "A \"b\" c")]
fn json_ld_is_decoded_before_and_after_parsing(#[case] headline: &str, #[case] expected: &str) {
    let block = json!({"@type": "WebPage", "headline": headline}).to_string();
    assert_eq!(Sample::read(&(tagged() + &json_ld(&block))).on("mastodon").title, expected);
}

#[test]
fn only_mastodon_decodes_a_tag_twice() {
    let sample = Sample::read("<meta property=og:title content='Tom &amp;amp; Jerry'>");
    assert_eq!([sample.on("mastodon").title, sample.on("x").title], ["Tom & Jerry", "Tom &amp; Jerry"]);
}

#[rstest]
#[case::empty_title("<title>Real</title><meta property=og:title content=''>", "none", "first og:title, which is empty")]
#[case::no_content("<title>Real</title><meta property=og:title>", "text", "og:image")]
#[case::empty_headline(
    r#"<meta property=og:title content=T><script type=application/ld+json>{"@type":"WebPage","headline":""}</script>"#,
    "none",
    "JSON-LD headline"
)]
#[case::empty_image(
    "<title>T</title><meta name=og:image content=''><meta name=og:image content=/a.png>",
    "text",
    "first og:image"
)]
#[case::undefined_image("<title>T</title><meta name=og:image content=undefined>", "text", "which is undefined")]
#[case::title_in_body("<head></head><body><title>Real</title>", "none", "after the head has ended")]
#[case::title_after_div("<head><div></div><title>Real</title></head>", "none", "after the head has ended")]
#[case::title_before_body("<head></head><title>Real</title><body>", "text", "og:image")]
fn the_first_tag_counts_and_a_title_only_in_the_head(#[case] html: &str, #[case] card: &str, #[case] said: &str) {
    let verdict = Sample::read(html).on("mastodon");
    assert_eq!(verdict.card.as_str(), card);
    assert!(verdict.findings[0].message.contains(said), "{}", verdict.findings[0].message);
}

#[rstest]
#[case("<meta property=og:description content=''><meta name=description content=Text>", "")]
#[case("<meta property=description content=Text>", "")]
#[case("<meta property=x name=Description content=Text>", "Text")]
fn the_meta_description_needs_a_name_and_no_open_graph_one(#[case] html: &str, #[case] expected: &str) {
    assert_eq!(Sample::read(&format!("<title>T</title>{html}")).on("mastodon").description, expected);
}

#[test]
fn addresses_resolve_against_the_page_or_the_endpoint() {
    let based = Sample::read(&format!("<base href=https://cdn.example.com/x/>{}", metas("og:title=T; og:image=i.png")));
    assert_eq!(based.on("mastodon").image, "https://example.com/notes/i.png");
    assert_eq!(based.on("facebook").image, "https://cdn.example.com/x/i.png");

    let document = json!({"version": "1.0", "type": "link", "title": "T", "thumbnail_url": "a.png"});
    let embedded = Sample::read("<link type=application/json+oembed href=/o>").with_oembed(document);
    assert_eq!(embedded.on("mastodon").image, IMAGE);
}

#[rstest]
#[case(json!({"type": "link", "author_name": "Night Desk"}), "large Tagged, Tagged site")]
#[case(json!({"version": "1.0", "title": "OE"}), "large Tagged, Tagged site")]
#[case(json!({"version": 1, "type": "link", "title": "OE"}), "large Tagged, Tagged site")]
#[case(json!({"version": "1.0", "type": "photo", "title": "OE"}), "large Tagged, Tagged site")]
#[case(json!({"version": 1.0, "type": "link", "title": "OE", "provider_name": "Provider"}), "text OE, Provider")]
#[case(json!({"version": "1.0", "type": "link"}), "text , ")]
#[case(json!({"version": "1.0", "type": "video", "thumbnail_url": IMAGE}), "large , ")]
#[case(json!({"version": "1.0", "type": "photo", "title": "OE", "url": IMAGE, "width": 2, "height": 1}), "large OE, ")]
#[case(json!({"version": "1.0", "type": "photo", "title": "OE", "url": IMAGE}), "small OE, ")]
fn only_a_valid_oembed_document_replaces_the_tags(#[case] document: Value, #[case] expected: &str) {
    let verdict = Sample::read(&tagged()).with_oembed(document).on("mastodon");
    assert_eq!(format!("{} {}, {}", verdict.card, verdict.title, verdict.site_name), expected);
}

#[test]
fn a_player_is_large_and_needs_no_title() {
    let sample = Sample::read(&metas(&format!("twitter:player=/play; og:image={IMAGE}")));
    let square = sample.changed(|sample| sample.probes[0].height = Some(1200));
    assert_eq!(square.on("mastodon").card.as_str(), "large");
    assert_eq!(square.without("twitter:player").on("mastodon").card.as_str(), "none");
}

#[rstest]
#[case("example.com", "none")]
#[case("other.example", "large")]
fn a_long_canonical_link_counts_on_the_same_host(#[case] host: &str, #[case] card: &str) {
    let link = format!("<link rel=canonical href=https://{host}/{}>", "n".repeat(2700));
    assert_eq!(Sample::read(&(link + &tagged())).on("mastodon").card.as_str(), card);
}

#[test]
fn a_description_with_its_key_in_name_and_property_has_a_name() {
    let html = "<title>Gate shut</title><meta name=description property=description content=Closed>";
    assert_eq!(Sample::read(html).on("mastodon").description, "Closed");
}

#[test]
fn the_second_decoding_knows_every_name_and_gives_no_control_code() {
    let html = "<title>Ebb &amp;harr; flood&amp;#27;</title>";
    assert_eq!(Sample::read(html).on("mastodon").title, "Ebb ↔ flood");
}

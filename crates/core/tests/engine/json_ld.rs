//! JSON-LD as sites really write it.

use rstest::rstest;
use urlmeta_model::Field::{Author, Description, Image, ImageAlt, Title};

use crate::{json_ld, meta, read, rules, shown};

#[rstest]
#[case::array(r#"[{"@type": "BreadcrumbList", "name": "no"}, {"@type": "NewsArticle", "headline": "Yes sir"}]"#)]
#[case::article_before_page(
    r#"{"@graph": [{"@type": "WebPage", "name": "no"}, {"@type": ["Thing", "BlogPosting"], "name": "Yes sir"}]}"#
)]
#[case::never_the_publisher(r#"[{"@type": "Organization", "name": "no"}, {"@type": "WebSite", "name": "no"}, {"@type": "ItemPage", "name": "Yes sir"}]"#)]
#[case::main_entity(
    r#"{"@type": "WebPage", "name": "no", "mainEntity": {"@type": "https://schema.org/Recipe", "name": "Yes sir"}}"#
)]
#[case::not_an_faqs_question(
    r#"{"@type": "FAQPage", "name": "Yes sir", "mainEntity": [{"@type": "Question", "name": "no"}]}"#
)]
#[case::not_a_teaser(r#"[{"@type": "Article", "url": "/other", "name": "no"}, {"@type": "Article", "url": "/notes/page/", "name": "Yes sir"}]"#)]
#[case::cdata("\n/*<![CDATA[*/ {\"@type\": \"Article\", \"name\": \"Yes sir\"} /*]]>*/\n")]
#[case::slashed_cdata("//<![CDATA[\n{\"@type\": \"Article\", \"name\": \"Yes sir\"}\n//]]>")]
#[case::comment(r#"<!-- {"@type": "Article", "name": {"@value": "Yes sir"}} -->"#)]
#[case::raw_line_break("{\"@type\": \"Article\", \"name\": \"Yes\n\tsir\"}")]
#[case::half_an_emoji(r#"{"@type": "Article", "name": "Yes sir\ud83e"}"#)]
#[case::an_unfamiliar_type(
    r#"[{"@type": "Dentist", "url": "/", "name": "no"}, {"@type": "Restaurant", "name": "Yes sir"}]"#
)]
#[case::entity(r#"{"@type": "Article", "name": "Yes&#32;sir"}"#)]
fn finds_the_main_entity(#[case] json: &str) {
    let page = read(json_ld(json));
    assert_eq!((shown(&page, Title).as_str(), rules(&page)), ("jsonld: Yes sir", vec![]));
}

#[rstest]
#[case(r#"{"@type": "NewsMediaOrganization", "name": "no"}"#)]
#[case(r#"[{"@type": "WebSite", "name": "no", "publisher": {"@id": "p"}}, {"@type": "Bakery", "@id": "p", "url": "/notes/page", "name": "no"}]"#)]
fn the_site_and_its_publisher_are_not_the_page(#[case] json: &str) {
    assert_eq!(shown(&read(json_ld(json)), Title), "");
}

#[test]
fn follows_references_across_blocks() {
    let page = read(
        json_ld(
            r##"{"@graph": [{"@type": "Article", "author": {"@id": "#desk"}, "image": {"@id": "#pic"}}, {"@type": "WebPage", "description": "Around it"}]}"##,
        ) + &json_ld(
            r##"[{"@id": "#desk", "name": "Example Desk"}, {"@id": "#pic", "contentUrl": "/a.png", "caption": "A quay"}]"##,
        ),
    );
    assert_eq!(
        [Author, Image, ImageAlt, Description].map(|field| shown(&page, field)),
        ["jsonld: Example Desk", "jsonld: https://www.example.com/a.png", "jsonld: A quay", "jsonld: Around it"]
    );
    assert_eq!(page.audit.json_ld.types, ["Article", "WebPage"]);
}

#[test]
fn another_images_caption_is_not_the_alt() {
    let page = read(
        meta("og:image", "/b.png") + &json_ld(r#"{"@type": "Article", "image": {"url": "/a.png", "caption": "A"}}"#),
    );
    assert_eq!(shown(&page, ImageAlt), "");
}

#[test]
fn a_broken_block_is_reported_and_spares_the_rest() {
    let blocks =
        ["{\"name\":\n\"a\" \"b\"}", " ", "/*<![CDATA[*/ /*]]>*/", "[{", r#"{"@type": "Product", "name": "Tin mug"}"#];
    let page = read(blocks.map(json_ld).concat());
    assert_eq!((shown(&page, Title).as_str(), rules(&page)), ("jsonld: Tin mug", vec!["jsonld-invalid"]));
    assert_eq!(
        page.audit.json_ld.errors,
        [
            r#"Block 1 is not valid JSON on its line 2, near: {"name": "a" "b"}"#,
            "Block 3 ends before all its brackets and quotes are closed"
        ]
    );
}

#[test]
fn lists_hold_at_most_fifty() {
    let summary = read((json_ld("{") + &json_ld(r#"{"@type": "Thing"}"#)).repeat(60)).audit.json_ld;
    assert_eq!((summary.types.len(), summary.errors.len()), (50, 50));
}

#[rstest]
#[case::a_gloss("<title>Neap tide - Quay</title><h1>Neap tide</h1>", "Neap tide")]
#[case::shown("<title>Neap tide - Quay</title><h1>Neap tide</h1><h2>The smallest range</h2>", "the smallest range")]
#[case::neither_shown("<title>Quay</title>", "the smallest range")]
fn the_name_wins_over_a_headline_that_is_only_a_gloss(#[case] markup: &str, #[case] expected: &str) {
    let page = read(json_ld(r#"{"@type": "Article", "name": "Neap tide", "headline": "the smallest range"}"#) + markup);
    assert_eq!(page.metadata.title, expected);
}

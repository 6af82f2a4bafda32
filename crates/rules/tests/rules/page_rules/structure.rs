//! Faults in how the tags are written.

use rstest::rstest;
use urlmeta_model::text::meta_tag;
use urlmeta_rules::page_rules::{attribute_cut, head_ends_early, tags_conflict};

use super::message;

#[rstest]
#[case(r#"content="The "spring" tide.">"#, Some(r#"loses: "spring" tide."#))]
#[case(r#"content=""Spring" tides" />"#, Some(r#"loses: "Spring" tides."#))]
#[case(r#"content="A 5" nail" data-rh="true">"#, Some(r#"loses: " nail."#))]
#[case(r#"content="Say "a > b" now">"#, Some(r#"as "Say""#))]
#[case("content='It's late'>", Some("loses: 's late."))]
#[case("content=Spring tides>", Some("loses: tides."))]
#[case(r#"content="Tides><meta name="a" content="b">"#, Some("closing quotation mark"))]
#[case(r#"content="The &quot;spring&quot; tide's turn">"#, None)]
#[case(r#"content="Tides" data-rh itemprop="name" class='a "b"' lang=en hidden/>"#, None)]
#[case(r#"content="Tides"data-a="b"data-c>"#, None)]
#[case(r#"content="Tides"" id="a";>"#, None)]
#[case(r#"content="Tides""id="a" ">"#, None)]
#[case("content=Tides data-rh=true>", None)]
#[case("content>", None)]
fn a_value_is_cut_only_if_text_is_lost(#[case] rest_of_tag: &str, #[case] expected: Option<&str>) {
    assert_says(message(&attribute_cut::RULE, format!("<meta property=og:title {rest_of_tag}")), expected);
}

#[rstest]
#[case("og:title", "Tides", "Quay Notes", Some("The first is taken by Facebook, X"))]
#[case("twitter:card", "summary", "summary_large_image", Some("The second is taken by X"))]
#[case("og:type", "website", "article", Some("Open Graph prefers the first"))]
#[case("og:title", "Tides", "Tides", None)]
#[case("og:title", "", "Tides", None)]
#[case("og:url", "https://example.com", "https://example.com/", None)]
#[case("og:image", "/a.png", "/b.png", None)]
#[case("og:image:width", "1200", "600", None)]
#[case("og:locale:alternate", "de_DE", "fr_FR", None)]
#[case("article:tag", "tides", "boats", None)]
#[case("theme-color", "#fff", "#000", None)]
fn only_a_tag_of_one_value_can_conflict(
    #[case] key: &str,
    #[case] first: &str,
    #[case] second: &str,
    #[case] expected: Option<&str>,
) {
    assert_says(message(&tags_conflict::RULE, meta_tag(key, first) + &meta_tag(key, second)), expected);
}

#[rstest]
#[case("<head><title>A</title><title>B</title></head>", Some("<title>"))]
#[case("<head><title>A</title></head><svg><title>B</title></svg><title>C</title>", None)]
fn titles_conflict_only_in_the_head(#[case] html: &str, #[case] expected: Option<&str>) {
    assert_says(message(&tags_conflict::RULE, html), expected);
}

#[rstest]
#[case("<head><div></div>TAG</head>", Some("The tag <div> ends the head before the og:title tag"))]
#[case("<head><noscript><img src=a></noscript>TAG</head>", Some("<img>"))]
#[case("<head><noscript><iframe></iframe></noscript>TAG</head>", Some("<iframe>"))]
#[case("<head><noscript>Turn on scripts</noscript>TAG</head>", Some("\"Turn on scripts\""))]
#[case("<head><site-head></site-head>TAG</head>", Some("<site-head>"))]
#[case("<head><link rel=icon href=a>>TAG</head>", Some("\">\""))]
#[case("\u{feff}\u{feff}<!doctype html><head>TAG</head>", Some("byte-order mark"))]
#[case("<head>&nbsp;TAG</head>", Some("no-break"))]
#[case("<title>A</title><p>TAG", Some("<p>"))]
#[case("\u{feff}<?xml?><!doctype html><head>&#10;<!-- a --></div>TAG</head>", None)]
#[case("<head><noscript> <link rel=a href=b><style>p{}</style></noscript>TAG</head>", None)]
#[case("<head><template><div>a</div></template><script>'<p>'</script><noframes>a</noframes>TAG</head>", None)]
#[case("<head>TAG<div></div><meta name=viewport content=a>TAG</head>", None)]
#[case("<head></head>TAG<body>", None)]
fn the_head_ends_early_only_before_a_preview_tag(#[case] pattern: &str, #[case] expected: Option<&str>) {
    assert_says(message(&head_ends_early::RULE, pattern.replace("TAG", &meta_tag("og:title", "Tides"))), expected);
}

#[track_caller]
fn assert_says(message: Option<String>, expected: Option<&str>) {
    match expected {
        Some(part) => assert!(message.as_ref().is_some_and(|message| message.contains(part)), "{message:?}"),
        None => assert_eq!(message, None),
    }
}

#[test]
fn a_conflict_names_no_platform_that_may_prefer_json_ld() {
    let json_ld = r#"<script type=application/ld+json>{"@type": "NewsArticle", "headline": "Neaps"}</script>"#;
    let tags = meta_tag("og:title", "Tides") + &meta_tag("og:title", "Quay Notes");
    let said = message(&tags_conflict::RULE, tags + json_ld).unwrap();
    assert!(said.contains("Facebook") && !said.contains("Mastodon"), "{said}");
}

//! Declared values: their order, their syntax and their cleaning.

use rstest::rstest;
use urlmeta_model::Field::{self, *};

use crate::{json_ld, meta, read, shown};

/// Each step is a tag and what it gives. Tags are removed best first, and stand in the page worst first.
#[rstest]
#[case(Title, vec![
    (meta("og:title", "A"), "og: A"),
    (meta("twitter:title", "B"), "twitter: B"),
    (json_ld(r#"{"@type": "Article", "name": "no", "headline": "C"}"#), "jsonld: C"),
    ("<title>D</title>".into(), "html: D"),
    ("<h1>Java<b>Script</b></h1><h1>no</h1>".into(), "derived: JavaScript"),
])]
#[case(Description, vec![
    (meta("og:description", "A"), "og: A"),
    (meta("twitter:description", "B"), "twitter: B"),
    (json_ld(r#"{"@type": "WebPage", "description": "C"}"#), "jsonld: C"),
    (meta("description", "D"), "html: D"),
])]
#[case(Image, vec![
    (meta("og:image", "//a.test/1"), "og: https://a.test/1"),
    (meta("og:image:url", "//a.test/2"), "og: https://a.test/2"),
    (meta("og:image:secure_url", "//a.test/3"), "og: https://a.test/3"),
    (meta("twitter:image", "//a.test/4"), "twitter: https://a.test/4"),
    (meta("twitter:image:src", "//a.test/5"), "twitter: https://a.test/5"),
    (json_ld(r#"{"@type": "Product", "thumbnailUrl": "//a.test/6"}"#), "jsonld: https://a.test/6"),
    ("<link rel=image_src href=//a.test/7>".into(), "html: https://a.test/7"),
    ("<p itemprop=image itemscope><img itemprop=contentUrl src=//a.test/8></p>".into(), "html: https://a.test/8"),
])]
#[case(SiteName, vec![
    (meta("og:site_name", "A"), "og: A"),
    (json_ld(r#"{"@type": "Article", "publisher": {"name": "B"}}"#), "jsonld: B"),
    (json_ld(r#"{"@type": "WebSite", "name": "C"}"#), "jsonld: C"),
    (meta("application-name", "D"), "html: D"),
    (String::new(), "derived: example.com"),
])]
#[case(Favicon, vec![
    ("<link rel=ICON sizes=16x16 href=//a.test/1><link rel=icon sizes=512x512 href=no>".into(), "html: https://a.test/1"),
    ("<link rel='shortcut  icon' href=//a.test/2>".into(), "html: https://a.test/2"),
    ("<link rel='alternate icon' href=//a.test/3>".into(), "html: https://a.test/3"),
    ("<link rel=apple-touch-icon href=//a.test/4>".into(), "html: https://a.test/4"),
    ("<link rel=mask-icon href=//a.test/5>".into(), "html: https://a.test/5"),
    ("<base href=//a.test/><link rel=icon href=data:,>".into(), "derived: https://www.example.com/favicon.ico"),
])]
#[case(Author, vec![
    (meta("article:author", "Desk A"), "og: Desk A"),
    (json_ld(r#"{"@type": "Article", "author": [{"name": "Desk B"}, "Desk C"]}"#), "jsonld: Desk B, Desk C"),
    (meta("author", "Desk D"), "html: Desk D"),
    (meta("DC.creator", "Desk E"), "html: Desk E"),
    (meta("citation_author", "Two, Desk") + &meta("citation_author", "Desk G"), "html: Desk Two, Desk G"),
    ("<p itemprop=author itemscope>Words: <b itemprop=name>Desk H</b></p>".into(), "html: Desk H"),
    ("<a rel=author href=/i>Desk I</a>".into(), "html: Desk I"),
    ("<p class=byline>By Example Desk</p>".into(), "derived: Example Desk"),
])]
#[case(PublishedAt, vec![
    (meta("article:published_time", "2024-01-01"), "og: 2024-01-01"),
    (json_ld(r#"{"@type": "Article", "datePublished": "2024-01-02 08:05"}"#), "jsonld: 2024-01-02T08:05:00"),
    (meta("date", "3 Jan 2024"), "html: 2024-01-03"),
    (meta("dcterms.issued", "2024-01-04"), "html: 2024-01-04"),
    (meta("citation_publication_date", "2024/01/05"), "html: 2024-01-05"),
    ("<meta itemprop=datePublished content=2024-01-06>".into(), "html: 2024-01-06"),
    ("<time datetime=2024-01-07>then</time>".into(), "derived: 2024-01-07"),
    (meta("article:modified_time", "2024-01-08"), ""),
])]
#[case(CanonicalUrl, vec![
    (meta("og:url", "https://a.test/1"), "og: https://a.test/1"),
    ("<link rel=canonical href=/>".into(), "html: https://www.example.com/"),
])]
#[case(Locale, vec![(meta("og:locale", "de-at"), "og: de-at"), ("<html lang=nl>".into(), "")])]
#[case(Keywords, vec![
    (meta("article:tag", "Salt, fine") + &meta("article:tag", "b"), "og: Salt, fine, b"),
    (json_ld(r#"{"@type": "Article", "keywords": ["c", "d"]}"#), "jsonld: c, d"),
    (meta("keywords", " e,,f , e"), "html: e, f"),
])]
fn each_source_yields_to_the_one_before(#[case] field: Field, #[case] steps: Vec<(String, &str)>) {
    for (first, (_, expected)) in steps.iter().enumerate() {
        let html: String = steps[first..].iter().rev().map(|(tag, _)| tag.as_str()).collect();
        assert_eq!(shown(&read(html), field), *expected);
    }
}

#[rstest]
#[case::minified("<meta data-x content=\"It's > 12\" property=og:title>", "og: It's > 12")]
#[case::by_name_in_capitals("<META NAME='OG:Title' CONTENT='Rope'>", "og: Rope")]
#[case::both_name_and_property("<meta name=title property=og:title content=Rope>", "og: Rope")]
#[case::first_usable(
    "<meta property=og:title content=' '><meta property=og:title><meta property=og:title content=A><meta property=og:title content=B>",
    "og: A"
)]
#[case::entities("<meta property=og:title content='&quot;caf&eacute;&#146;s&quot; &#x1F9CA;'>", "og: \"café’s\" 🧊")]
#[case::decoded_once("<title>a &amp;amp; b</title>", "html: a &amp; b")]
#[case::white_space_and_controls("<title>\n a\u{a0}\t b\u{1b}[0m\u{7f}\u{9b} </title>", "html: a b[0m")]
#[case::comments_and_scripts(
    "<!-- <title>no</title> --><script>'<title>no</title></head>'</script><title>Live</title>",
    "html: Live"
)]
#[case::template("<template><title>no</title></template><title>Live</title>", "html: Live")]
#[case::svg("<body><svg><title>Icon</title></svg><title>Seeds</title>", "html: Seeds")]
#[case::svg_alone("<svg><title>Icon</title></svg>", "")]
#[case::in_the_body(
    "<head></head><body><main>Text</main><div hidden><meta property=og:title content=Late>",
    "og: Late"
)]
#[case::in_noscript("<noscript><meta property=og:title content=Seen></noscript>", "og: Seen")]
fn titles(#[case] html: &str, #[case] expected: &str) {
    assert_eq!(shown(&read(html), Title), expected);
}

#[rstest]
#[case("", "../img/high tide.png", "og: https://www.example.com/img/high%20tide.png")]
#[case("<base target=_top><base href=/v2/><base href=/v3/>", "a.png", "og: https://www.example.com/v2/a.png")]
#[case("<base href=javascript:1>", "a.png", "og: https://www.example.com/notes/a.png")]
#[case("", " https://Grüntee.example/süß?a=1&copy=2 ", "og: https://xn--grntee-4ya.example/s%C3%BC%C3%9F?a=1&copy=2")]
#[case("", "javascript:void(0)", "")]
#[case(
    "<meta name=twitter:image content=/b.png>",
    "data:image/png;base64,AA",
    "twitter: https://www.example.com/b.png"
)]
fn addresses(#[case] before: &str, #[case] written: &str, #[case] expected: &str) {
    assert_eq!(shown(&read(before.to_owned() + &meta("og:image", written)), Image), expected);
}

#[rstest]
#[case::its_own(&["image a", "image:alt A", "image b", "image:alt B"], "og: A")]
#[case::before_any_image(&["image:alt A", "image a"], "og: A")]
#[case::not_the_next_images(&["image a", "image b", "image:alt B"], "")]
#[case::after_its_other_addresses(&["image a", "image:secure_url s", "image:alt A"], "og: A")]
#[case::not_an_unusable_images(&["image data:,", "image:alt A", "image b", "image:alt B"], "og: B")]
fn an_alt_belongs_to_one_image(#[case] tags: &[&str], #[case] expected: &str) {
    let tag = |tag: &&str| tag.split_once(' ').map(|(key, value)| meta(&format!("og:{key}"), value)).unwrap();
    assert_eq!(shown(&read(tags.iter().map(tag).collect::<String>()), ImageAlt), expected);
}

#[rstest]
#[case("Byway Example Club", "Byway Example Club")]
#[case("By Example Desk", "Example Desk")]
#[case("Von Beispiel", "Von Beispiel")]
#[case("Von Muster Beispiel", "Muster Beispiel")]
#[case("Written by: Harbour Desk and Sample Studio", "Harbour Desk, Sample Studio")]
#[case("Salt and Slate", "Salt and Slate")]
#[case("Example Desk, Senior Editor", "Example Desk")]
#[case("Example Desk, Head of Content", "Example Desk")]
#[case("Example Desk Senior Software Engineer", "Example Desk")]
#[case("Example Desk - Staff Writer", "Example Desk")]
#[case("Example Desk &lt;desk@example.com>", "Example Desk")]
#[case("desk@example.com (Example Desk)", "Example Desk")]
#[case("https://social.example/desk", "")]
#[case("@desk", "")]
#[case("100004123", "")]
fn authors_are_names(#[case] written: &str, #[case] expected: &str) {
    assert_eq!(read(meta("article:author", written)).metadata.author, expected);
}

#[test]
fn microdata_of_other_things_is_not_the_pages() {
    let page = read(
        "<div itemscope itemtype=https://schema.org/Organization><img itemprop=image src=logo.png></div>
        <div itemscope itemtype=https://schema.org/Product><h1>Tin mug</h1>
        <div itemprop=review itemscope itemtype=https://schema.org/Review><meta itemprop=author content=buyer></div></div>",
    );
    assert_eq!((shown(&page, Image), shown(&page, Author)), (String::new(), String::new()));
}

#[test]
fn values_are_cut_at_their_limits() {
    let keywords: Vec<String> = (0..60).map(|number| format!("{number}{}", "é".repeat(120))).collect();
    let address = |length: usize| format!("https://a.test/{}", "x".repeat(length - 15));
    let tags = [
        meta("og:title", &"港".repeat(20_000)),
        meta("og:description", &"🧊".repeat(4001)),
        meta("keywords", &keywords.join(",")),
        meta("og:image", &address(8193)),
        meta("og:url", &address(8192)),
    ];
    let fields = read(tags.concat()).metadata;
    assert_eq!((fields.title, fields.description), ("港".repeat(1000), "🧊".repeat(4000)));
    assert_eq!((fields.keywords.len(), fields.keywords[0].chars().count()), (50, 100));
    assert_eq!((fields.image.len(), fields.canonical_url.len()), (0, 8192));
}

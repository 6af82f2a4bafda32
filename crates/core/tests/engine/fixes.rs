//! `fix`.

use rstest::rstest;
use urlmeta_model::{Page, PlatformRule};

use crate::{json_ld, meta, read};

const TITLE: &str = "Tides <b>&</b> \"quays\" --> </title><script>";

fn complete() -> String {
    let metas = [
        ("description", "Tides"),
        ("og:title", "Notes"),
        ("og:description", "Tides"),
        ("og:image", "https://example.com/a.png"),
        ("og:url", "https://example.com/"),
        ("og:type", "website"),
        ("og:site_name", "Quay"),
        ("twitter:card", "summary"),
    ];
    "<title>Notes</title>".to_owned() + &metas.map(|(key, value)| meta(key, value)).concat()
}

fn tags(page: &Page) -> Vec<&str> {
    page.fix.as_ref().unwrap().lines().skip(1).filter(|line| !line.starts_with("<!-- First remove")).collect()
}

#[rstest]
#[case::plain("<title>TEXT</title><meta name=description content=\"TEXT\"><link rel=image_src href=a.png>".into())]
#[case::twitter(meta("twitter:title", "TEXT") + &meta("twitter:description", "TEXT") + &meta("twitter:image", "/a.png"))]
#[case::json_ld(json_ld(r#"{"@type": "Article", "headline": "TEXT", "description": "TEXT", "image": "a.png"}"#))]
#[case::shouting(meta("OG:TITLE", "TEXT") + &meta("OG:DESCRIPTION", "TEXT") + &meta("OG:IMAGE", "a.png"))]
#[case::late(format!("<body>{}{}{}", meta("og:title", "TEXT"), meta("og:description", "TEXT"), meta("og:image", "a.png")))]
fn with_the_fix_in_place_no_tag_is_missing(#[case] html: String) {
    let html = html.replace("TEXT", &urlmeta_model::text::escape(TITLE)) + "<link rel=canonical href=/>";
    let fix = read(html.clone()).fix.unwrap();
    assert!(!fix.contains("<b>") && !fix.contains("<script>"), "{fix}");
    let mended = read(format!("<head>{fix}</head>{html}"));
    assert_eq!(mended.metadata.title, TITLE);
    for (id, verdict) in mended.platforms.unwrap() {
        let is_about_tags = |rule| matches!(rule, PlatformRule::TagMissing | PlatformRule::TagsTooLate);
        assert!(!verdict.findings.iter().any(|finding| is_about_tags(finding.rule)), "{id}: {:?}", verdict.findings);
    }
}

#[test]
fn a_guess_is_commented_out_and_cannot_leave_its_comment() {
    let html = "<h1>A --&gt; B</h1>";
    let page = read(html);
    assert!(tags(&page).contains(&r#"<!-- Check this guess: <meta property="og:title" content="A --&gt; B"> -->"#));
    assert!(tags(&page).contains(&r#"<!-- Fill in: <meta property="og:image" content=""> -->"#));
    let live = read(page.fix.unwrap()).details.unwrap().tags;
    assert_eq!(live.iter().map(|tag| tag.key.as_str()).collect::<Vec<_>>(), ["twitter:card"]);
}

#[rstest]
#[case("", "", &[])]
#[case("https://example.com/a.png", "/a.png", &[r#"<meta property="og:image" content="https://www.example.com/a.png">"#])]
#[case("Quay", "A &amp;amp; B", &[r#"<meta property="og:site_name" content="A &amp; B">"#])]
#[case("https://example.com/a", "http://example.com/a", &[r#"<!-- Check this guess: <meta property="og:image" content="https://example.com/a.png"> It replaces og:image "http://example.com/a.png". -->"#])]
fn only_what_is_wrong_is_written(#[case] good: &str, #[case] bad: &str, #[case] expected: &[&str]) {
    assert_eq!(tags(&read(complete().replace(good, bad))), expected);
}

#[test]
fn it_names_the_tags_that_it_replaces() {
    let fix = read(complete().replace("Quay", "A --&gt; &amp;amp; B")).fix.unwrap();
    assert_eq!(fix.lines().nth(1), Some(r#"<!-- First remove og:site_name "A --&gt; &amp; B". -->"#));
}

#[rstest]
#[case::absent("<title>Notes</title>".into())]
#[case::small(meta("twitter:card", "summary"))]
fn a_page_with_no_image_gets_the_card_for_the_image_that_is_advised(#[case] html: String) {
    assert!(tags(&read(html)).contains(&r#"<meta name="twitter:card" content="summary_large_image">"#));
}

#[test]
fn it_says_where_json_ld_will_override_it() {
    let headline = json_ld(r#"{"@type": "NewsArticle", "headline": "Old -->"}"#);
    let page = read(meta("twitter:title", "New") + &headline);
    let note = r#"<!-- On Mastodon, JSON-LD overrides og:title with "Old --&gt;". Change it there too. -->"#;
    assert_eq!(tags(&page).last(), Some(&note));
    assert!(!read(headline).fix.unwrap().contains("overrides"));
}

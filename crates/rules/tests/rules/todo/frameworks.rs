//! Advice in a framework's own terms. `cargo xtask frameworks` proves that it works.

use rstest::rstest;
use urlmeta_model::{Include, TodoItem};
use urlmeta_rules::frameworks::{self, spec::Fault};
use urlmeta_rules::{Evidence, analyse};

use crate::{document, options, result, served};

const PAGE: &str = "https://www.quaynotes.net/tides/";
const NEXT: &str = r#"<script src="/_next/static/a.js"></script>"#;
const HUGO: &str = r#"<meta name=generator content="Hugo 0.162.1">"#;
const LOCAL_URL: &str = r#"<meta property="og:url" content="http://localhost:3000/tides/">"#;
const TEXT: &str = "<p>The tide turns twice a day, and the harbour dries out at each low water, so that boats which \
    cannot take the ground must lie outside.</p>";

fn item(url: &str, head: &str, rule: &str) -> TodoItem {
    let page = document(url, format!("<head>{head}</head><body>{TEXT}"), served());
    let items = result(page, Evidence::default(), &options(&[Include::Todo], &[])).todo.unwrap().items;
    items.into_iter().find(|item| item.rule == rule).unwrap()
}

#[rstest]
#[case(NEXT, Some("Next.js"))]
#[case("<script>(self.__next_f=self.__next_f||[]).push([0])</script>", Some("Next.js"))]
#[case(
    r#"<script src="/_next/static/a.js"></script><script id="__NEXT_DATA__" type="application/json">{}</script>"#,
    Some("Next.js (Pages Router)")
)]
#[case(r#"<link rel="stylesheet" href="/_astro/a.css">"#, Some("Astro"))]
#[case(r#"<div id="__nuxt"></div>"#, Some("Nuxt"))]
#[case("<script>\n{\n__sveltekit_a1 = { base: \"\" };}</script>", Some("SvelteKit"))]
#[case(r#"<div id="___gatsby"></div>"#, Some("Gatsby"))]
#[case(r#"<meta name="generator" content="Jekyll v4.3.1">"#, Some("Jekyll"))]
#[case(r#"<meta name="generator" content="mkdocs-1.6.1, mkdocs-material-9.7.0">"#, Some("MkDocs Material"))]
#[case(r#"<script type="module" src="/assets/index-a1B2c3D4.js"></script>"#, Some("Vite"))]
#[case(r#"<link rel="stylesheet" href="/wp-content/themes/a/style.css?ver=1">"#, Some("WordPress"))]
#[case(
    r#"<meta name="generator" content="WordPress 6.8"><script type="application/ld+json" class="yoast-schema-graph">{}</script>"#,
    Some("WordPress with Yoast SEO")
)]
#[case(r#"<meta name="shopify-digital-wallet" content="/1/digital_wallets/dialog">"#, Some("Shopify"))]
#[case::a_widget_of_another_site(&format!("{HUGO}<script src=\"https://chat.example/_next/static/a.js\"></script>"), Some("Hugo"))]
#[case::keywords(r#"<meta name="keywords" content="Next.js, /_next/static/">"#, None)]
#[case::another_name(
    r#"<meta name="generator" content="Ghostwriter 2"><meta name="generator" content="Hugo Boss">"#,
    None
)]
#[case::prose(r#"<code>&lt;script src="/_next/static/a.js"&gt; __next_f</code><a href="/_nuxt/a.js">a</a>"#, None)]
#[case::a_comment(r#"<!-- <meta name="generator" content="Astro v5"> -->"#, None)]
#[case::a_string(r#"<script>track("__next_f")</script>"#, None)]
#[case::a_query(r#"<script src="/count.js?from=/_next/static/"></script>"#, None)]
#[case::an_icon(r#"<link rel="icon" href="/wp-content/uploads/a.png">"#, None)]
fn a_framework_is_known_by_what_it_writes(#[case] html: &str, #[case] expected: Option<&str>) {
    let analysis = analyse(document(PAGE, html, served()).into(), Evidence::default(), &options(&[Include::Todo], &[]));
    assert_eq!(analysis.diagnosis.project.unwrap().framework.map(|framework| framework.name), expected);
}

#[test]
fn the_fix_has_the_file_the_sites_address_and_the_docs() {
    let item = item(PAGE, &format!("{NEXT}{LOCAL_URL}"), "local-address");
    let lines: Vec<&str> = item.fix.lines().collect();
    assert_eq!(
        lines[1..],
        ["// app/layout.tsx, in metadata", r#"metadataBase: new URL("https://www.quaynotes.net/"),"#]
    );
    assert!(lines[0].ends_with(&item.docs.unwrap()));
}

#[test]
fn without_a_sign_the_advice_is_general() {
    let item = item(PAGE, LOCAL_URL, "local-address");
    assert_eq!((item.fix.lines().count(), item.docs), (1, None));
}

#[test]
fn a_site_under_a_path_keeps_it() {
    let fix = item("https://www.quaynotes.net/docs/tides/", &format!("{HUGO}{LOCAL_URL}"), "local-address").fix;
    assert!(fix.ends_with(r#"baseURL = "https://www.quaynotes.net/docs/""#), "{fix}");
}

#[rstest]
#[case("http://localhost:3000/")]
#[case("https://staging.quaynotes.net/")]
#[case("https://notes-git-tides-quay.vercel.app/")]
fn the_address_of_a_copy_is_never_pasted(#[case] url: &str) {
    let fix = item(url, NEXT, "tag-missing").fix;
    let (words, lines) = fix.split_once('\n').unwrap();
    assert!(words.contains("public address") && lines.contains("openGraph") && !lines.contains("http"), "{fix}");
}

#[rstest]
#[case::markup(
    r#"<link rel="modulepreload" href="/_app/immutable/a.js">"#,
    r#"content="&quot; &#123;go()&#125; &lt;/script&gt; \ @site@" />"#
)]
#[case::script(r#"<script src="/_nuxt/a.js"></script>"#, r#"ogTitle: "\" {go()} \u003c/script> \\ @site@" });"#)]
fn a_pages_text_stays_text(#[case] sign: &str, #[case] expected: &str) {
    let fix = item(PAGE, &format!("{sign}<title>\" {{go()}}\n&lt;/script> \\ @site@</title>"), "tag-missing").fix;
    assert!(fix.contains(expected), "{fix}");
}

#[test]
fn a_pages_address_stays_an_address() {
    let fix =
        item(PAGE, &format!("{HUGO}<meta property=og:image content='/a.png?{{{{x}}}}\\`$'>"), "image-relative").fix;
    assert!(fix.contains(r#"absURL "/a.png?%7B%7Bx%7D%7D%5C%60%24" }}"#), "{fix}");
}

#[test]
fn every_definition_is_whole() {
    let values =
        "origin site route image image_path image_url width height title description locale language_tag language";
    let common = [
        Fault::NoSiteAddress,
        Fault::RelativeImage,
        Fault::NoImage,
        Fault::NoImageSize,
        Fault::NoTags,
        Fault::MissingTag,
        Fault::InheritedTitle,
        Fault::InheritedAddress,
        Fault::Locale,
        Fault::StarterText,
    ];
    for framework in frameworks::ALL {
        let mended: Vec<Fault> = framework.guides.iter().flat_map(|guide| guide.mends).copied().collect();
        for fault in common {
            assert_eq!(mended.iter().filter(|known| **known == fault).count(), 1, "{}: {fault:?}", framework.name);
        }
        let lines = framework.guides.iter().flat_map(|guide| guide.pastes).flat_map(|paste| paste.lines);
        for (_, line) in lines {
            let pieces: Vec<&str> = line.split('@').collect();
            for index in (1..pieces.len()).step_by(2) {
                assert!(values.split(' ').any(|value| value == pieces[index]), "{line}");
            }
        }
    }
}

//! Holds the streaming pass to a full parse of the same page by html5ever.

use html5ever::tendril::TendrilSink;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use scraper::{Html, HtmlTreeSink, Selector};

use super::scan;
use crate::extract::tags::Tags;

#[derive(Debug, PartialEq)]
struct Found {
    title: Option<String>,
    tags: Vec<String>,
    json_ld: Vec<String>,
}

fn found(document: &Html, json_ld: Vec<String>) -> Found {
    let tags = Tags::read(document);
    Found {
        title: tags.title,
        tags: tags.all.iter().map(|tag| format!("{:?}={}", tag.key, tag.value)).collect(),
        json_ld,
    }
}

fn streamed(html: &str) -> Found {
    let scan = scan(html, false, crate::extract::Depth::Links);
    found(&Html::parse_document(&scan.digest), scan.json_ld)
}

fn fully_parsed(html: &str) -> Found {
    let mut options = html5ever::ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let mut document = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options).one(html);
    let templates: Vec<_> =
        document.select(&Selector::parse("template").unwrap()).map(|element| element.id()).collect();
    templates.into_iter().for_each(|id| document.tree.get_mut(id).unwrap().detach());
    let scripts = document.root_element().descendent_elements().filter(|element| {
        element.value().name.ns.ends_with("xhtml") && element.attr("type") == Some("application/ld+json")
    });
    let json_ld =
        scripts.map(|script| script.text().collect::<String>()).filter(|text| !text.trim().is_empty()).collect();
    found(&document, json_ld)
}

fn text() -> impl Strategy<Value = String> {
    "([a-c ]|é|港|&amp;|&lt;|&quot;|&#146;|&copy|&notit;|&amp;amp;|&|>|=|/|\r\n|\t){0,8}"
}

fn attribute(name: &'static str, value: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (value, 0..5).prop_map(move |(value, form)| match form {
        0 => format!(" {name}='{value}'"),
        1 => format!("\n{} = \"{value}\"", name.to_uppercase()),
        2 if !value.is_empty() && !value.contains([' ', '\t', '\r', '>']) => format!(" {name}={value} "),
        3 => format!(" {name}=\"{value}\" {name}=again x='<title>'"),
        _ => format!(" {name}=\"{value}\""),
    })
}

fn one_of(values: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(values).prop_map(str::to_owned)
}

fn declaration() -> impl Strategy<Value = String> {
    const KEYS: &[&str] =
        &["og:title", "OG:Image", "og:image:alt", "description", "robots", "viewport", "og:title twitter:title"];
    let key = prop_oneof![attribute("property", one_of(KEYS)), attribute("name", one_of(KEYS))];
    prop_oneof![
        4 => (key, attribute("content", text()), any::<bool>(), select(&[">", "/>"])).prop_map(|(key, content, swap, end)| {
            if swap { format!("<META{content}{key}{end}") } else { format!("<meta{key}{content}{end}") }
        }),
        1 => (attribute("rel", one_of(&["icon", "Shortcut  Icon", "canonical", "preload"])), attribute("href", text()))
            .prop_map(|(rel, href)| format!("<link{rel}{href}>")),
        1 => attribute("href", text()).prop_map(|href| format!("<base{href}>")),
        2 => text().prop_map(|text| format!("<title>{text}</title>")),
        1 => text().prop_map(|text| format!("<script type=\"application/ld+json\">{text}</SCRIPT >")),
        1 => (text(), text()).prop_map(|(role, name)| {
            format!("<span itemprop=author itemscope><i>{role}</i><span itemprop=name>{name}</span></span>")
        }),
        1 => attribute("datetime", text()).prop_map(|date| format!("<time itemprop=datePublished{date}>then</time>")),
    ]
}

/// Declarations inside well-formed wrappers, some of which hide them.
fn nested() -> impl Strategy<Value = String> {
    const WRAPPERS: &[(&str, &str)] = &[
        ("<div>", "</div>"),
        ("<section itemscope itemtype='https://schema.org/Comment'>", "</section>"),
        ("<article itemscope itemtype='https://schema.org/Article'>", "</article>"),
        ("<ul><li>", "<li></ul>"),
        ("<table><tr><td>", "</table>"),
        ("<template>", "</template>"),
        ("<svg><title>Icon</title><foreignObject>", "</foreignObject></svg>"),
        ("<svg><path/><![CDATA[<meta name=description content=hidden>]]></svg>", ""),
    ];
    let leaf = prop_oneof![5 => declaration(), 1 => text()];
    leaf.prop_recursive(4, 24, 4, |inner| {
        (select(WRAPPERS), prop::collection::vec(inner, 0..4))
            .prop_map(|((open, close), inner)| format!("{open}{}{close}", inner.concat()))
    })
}

/// Declarations among tags that are never closed, closed twice or broken off.
fn soup() -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "<!doctype html>",
        "<html>",
        "<head>",
        "</head>",
        "<body>",
        "</body>",
        "</html>",
        "<div>",
        "</div>",
        "<p>",
        "</p>",
        "<li>",
        "<h1>",
        "</h2>",
        "<br>",
        "<!--",
        "-->",
        "<!-->",
        "--!>",
        "<?php ",
        "<![CDATA[",
        "<script>",
        "<script/>",
        "</script>",
        "<!--<script>",
        "<style>",
        "</style>",
        "<textarea>",
        "</textarea>",
        "<iframe>",
        "</iframe>",
        "<noframes>",
        "</noframes>",
        "<xmp>",
        "</xmp>",
        "<title>",
        "</title>",
        "<svg><title>Icon</title></svg>",
        "<svg/>",
        "<svg><g><div>",
        "<noscript><img src=x></noscript>",
        "<",
        "</",
        "<x a='",
        "'>",
        "\0",
    ];
    let declarations = declaration().prop_filter("microdata needs its nesting", |tag| !tag.contains("itemprop"));
    prop::collection::vec(prop_oneof![declarations, one_of(PIECES)], 0..20).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn agrees_on_nested_markup(parts in prop::collection::vec(nested(), 0..6)) {
        let html = parts.concat();
        prop_assert_eq!(streamed(&html), fully_parsed(&html), "{:?}", html);
    }

    #[test]
    fn agrees_on_tag_soup_cut_off_anywhere(html in soup(), cut in 0..1000_usize) {
        let html = &html[..html.floor_char_boundary(cut)];
        prop_assert_eq!(streamed(html), fully_parsed(html), "{:?}", html);
    }
}

#[test]
fn what_is_kept_does_not_grow_with_the_page() {
    let floods = [
        "<meta property=og:title content=x>",
        "<link rel=icon href=x>",
        "<div itemscope>",
        "<b itemprop=author>x",
        "<time>1</time>",
        "<title>x</title>",
        "<script type=application/ld+json>1</script>",
        "<script></script>",
        "words ",
    ];
    for flood in floods {
        let kept = |copies: usize| {
            let scan = scan(&flood.repeat(copies), false, crate::extract::Depth::Links);
            let outline = if flood == "words " { scan.outline.text.len() } else { scan.outline.marks.len() };
            (scan.digest.len(), scan.json_ld.len(), scan.scripts.len(), outline)
        };
        assert_eq!(kept(70_000), kept(80_000), "{flood}");
    }
}

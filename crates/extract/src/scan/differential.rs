//! Holds the declarations that the streaming pass lists to a full parse of the same page by html5ever.
//!
//! The full parse is read by code of its own here, so that a fault in a reader cannot hide on both sides.

use html5ever::tendril::TendrilSink;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use scraper::{ElementRef, Html, HtmlTreeSink, Selector};
use urlmeta_model::KeyAttribute;

use super::scan;
use crate::input::Depth;
use crate::microdata::Microdata;
use crate::schema::PropertyName;
use crate::tag::Tag;

#[derive(Debug, Default, PartialEq)]
struct Listed {
    /// Each as `element attribute key=value`, without the value's white space.
    tags: Vec<String>,
    base: Option<String>,
    json_ld: Vec<String>,
    authors: Vec<String>,
    dates: Vec<String>,
}

fn visible(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c.is_control(), "")
}

fn streamed(html: &str) -> Listed {
    let scan = scan(html, false, Depth::Links);
    let microdata = Microdata::new(&scan.properties);
    let values = |name| microdata.values(name, |_| true).map(visible).filter(|value| !value.is_empty()).collect();
    let line = |tag: &Tag| format!("{} {:?} {}={}", tag.element, tag.attribute, tag.key, visible(&tag.value));
    Listed {
        tags: scan.tags.listed.iter().map(line).collect(),
        base: scan.base.clone(),
        json_ld: scan.json_ld.clone(),
        authors: values(PropertyName::Author),
        dates: values(PropertyName::DatePublished),
    }
}

fn fully_parsed(html: &str) -> Listed {
    let mut options = html5ever::ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let mut document = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options).one(html);
    let templates: Vec<_> =
        document.select(&Selector::parse("template").unwrap()).map(|element| element.id()).collect();
    for id in templates {
        document.tree.get_mut(id).unwrap().detach();
    }
    let mut found = Listed::default();
    for element in document.root_element().descendent_elements() {
        if element.value().name.ns.ends_with("xhtml") {
            add_tag(&mut found, element);
            add_property(&mut found, element);
        }
    }
    found.authors.retain(|author| !author.is_empty());
    found.dates.retain(|date| !date.is_empty());
    found
}

fn add_tag(found: &mut Listed, element: ElementRef<'_>) {
    let name = element.value().name();
    let text: String = element.text().collect();
    let key = |attribute| element.attr(attribute).map(str::trim).filter(|key| !key.is_empty());
    let content = element.attr("content").unwrap_or_default();
    let (attribute, key, value) = match (name, key("property"), key("name"), key("rel"), element.attr("href")) {
        ("meta", Some(key), ..) => (KeyAttribute::Property, key, content),
        ("meta", _, Some(key), ..) => (KeyAttribute::Name, key, content),
        ("link", _, _, Some(rel), Some(href)) => (KeyAttribute::Rel, rel, href),
        ("title", ..) => (KeyAttribute::Other, "title", text.as_str()),
        ("base", .., Some(href)) => {
            found.base.get_or_insert(href.to_owned());
            return;
        }
        ("script", ..) if element.attr("type") == Some("application/ld+json") && !text.trim().is_empty() => {
            found.json_ld.push(text);
            return;
        }
        _ => return,
    };
    found.tags.push(format!("{name} {attribute:?} {key}={}", visible(value)));
}

fn add_property(found: &mut Listed, element: ElementRef<'_>) {
    let item_type = element.ancestors().filter_map(ElementRef::wrap).find_map(|outer| outer.attr("itemtype"));
    if item_type.is_some_and(|item_type| item_type.ends_with("Comment")) {
        return;
    }
    match element.attr("itemprop") {
        Some("author") => {
            let name = element.child_elements().find(|child| child.attr("itemprop") == Some("name"));
            found.authors.push(visible(&name.unwrap().text().collect::<String>()));
        }
        Some("datePublished") => found.dates.push(visible(element.attr("datetime").unwrap())),
        _ => {}
    }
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
            let html = flood.repeat(copies);
            let scan = scan(&html, false, Depth::Links);
            let outline = if flood == "words " { scan.outline.text.len() } else { scan.outline.marks.len() };
            (scan.tags.listed.len(), scan.properties.len(), scan.json_ld.len(), scan.scripts.len(), outline)
        };
        assert_eq!(kept(70_000), kept(80_000), "{flood}");
    }
}

//! The pages that are measured: a folder's, or generated ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use url::Url;

const GENERATED: usize = 100;

pub struct Page {
    pub url: Url,
    pub body: Vec<u8>,
    pub label: Option<Label>,
}

/// A row of labels.json. An empty value was not labelled.
#[derive(Deserialize)]
pub struct Label {
    file: String,
    url: String,
    pub author: String,
    pub date: String,
}

pub fn read(folder: &Path) -> Result<Vec<Page>> {
    let file = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let mut pages = Vec::new();
    if folder.join("labels.json").exists() {
        for label in serde_json::from_slice::<Vec<Label>>(&file(&folder.join("labels.json"))?)
            .context("cannot use labels.json")?
        {
            pages.push(Page { url: label.url.parse()?, body: file(&folder.join(&label.file))?, label: Some(label) });
        }
    } else {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
            let path = entry?.path();
            if path.extension().is_some_and(|ending| ending == "html" || ending == "htm") {
                pages.push(Page { url: address(pages.len()), body: file(&path)?, label: None });
            }
        }
    }
    ensure!(!pages.is_empty(), "{} holds neither labels.json nor HTML files", folder.display());
    Ok(pages)
}

pub fn generated() -> Vec<Page> {
    let page =
        |number| Page { url: address(number), body: article(number, 20_000 + 2500 * number).into(), label: None };
    (0..GENERATED).map(page).collect()
}

fn address(number: usize) -> Url {
    format!("https://example.com/notes/{number}/").parse().expect("it is an address")
}

/// An article of about `bytes`, with a head, a menu, scripts and text. Its tags are denser than a real page's.
pub fn article(number: usize, bytes: usize) -> String {
    let mut html = format!(
        r#"<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Harbour notes {number}</title>
<meta name="description" content="Tides and moorings."><meta property="og:title" content="Harbour notes {number}">
<meta property="og:description" content="Tides and moorings."><meta property="og:url" content="{}">
<meta property="og:image" content="https://example.com/cards/{}.png"><meta name="twitter:card" content="summary_large_image">
<script type="application/ld+json">{{"@type": "Article", "headline": "Harbour notes {number}", "datePublished": "2024-03-14"}}</script>
</head><body><article><h1>Harbour notes {number}</h1><p class="byline">By <a href="/author/desk">Example Desk</a></p>
"#,
        address(number),
        number / 10
    );
    while html.len() < bytes {
        let at = html.len();
        html += &format!(
            r#"<section class="block block--wide" id="part-{at}"><h2 class="block__title">At the quay</h2>
  <p>The <em>morning</em> ferry left on time &amp; came back with the tide, as it has for years, past the café.</p>
  <ul class="menu"><li class="menu__item"><a class="menu__link" href="/notes/{at}/" data-track="menu-{at}">More notes</a></li></ul>
  <img src="/media/{at}.jpg" alt="A quay" width="640" height="360" loading="lazy">
  <script>window.slots = window.slots || []; for (let i = 0; i < 3; i++) slots.push({{id: "slot-{at}", sizes: [[300, 250]]}});</script>
</section>
"#
        );
    }
    html
}

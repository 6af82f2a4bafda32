//! Runs the platforms' own preview code on saved pages.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::json;
use webpage::HTML;
use xtask::shell::root;
use xtask::tools;

use crate::pages::Page;

/// As in Cargo.toml.
const WEBPAGE_VERSION: &str = "2.1.0";
const LEMMY_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
pub struct Cards {
    pub version: String,
    /// One for each page.
    pub cards: Vec<RealCard>,
}

/// What is not shown is empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RealCard {
    pub title: String,
    pub description: String,
    pub image: String,
    /// Why the code gave up on the page.
    pub error: String,
}

pub fn synapse(pages: &[Page]) -> Result<Cards> {
    let mut python = Command::new(tools::synapse()?.join("python"));
    python.arg(root().join("bench/platforms/synapse_cards.py"));
    run(&mut python, pages, None)
}

pub fn summaly(pages: &[Page]) -> Result<Cards> {
    let mut node = Command::new("node");
    node.arg(root().join("bench/platforms/summaly-cards.mjs"));
    run(&mut node, pages, Some(&tools::summaly()?))
}

/// Lemmy's server is no library. So its parser is the real one, and the few steps around that are taken here.
pub fn webpage(pages: &[Page]) -> Result<Cards> {
    let mut cards = Vec::new();
    for page in pages {
        let start = &page.body[..page.body.len().min(LEMMY_BYTES)];
        let mut html = HTML::from_string(String::from_utf8_lossy(start).into_owned(), None)?;
        if let Some(encoding) = html.meta.get("charset").and_then(|label| Encoding::for_label(label.as_bytes())) {
            html = HTML::from_string(encoding.decode(start).0.into_owned(), None)?;
        }
        let mut open_graph = html.opengraph;
        let image = open_graph.images.first().filter(|image| !image.url.is_empty());
        cards.push(RealCard {
            image: image.and_then(|image| page.url.join(&image.url).ok()).map(String::from).unwrap_or_default(),
            title: open_graph.properties.remove("title").or(html.title).unwrap_or_default(),
            description: open_graph.properties.remove("description").or(html.description).unwrap_or_default(),
            error: String::new(),
        });
    }
    Ok(Cards { version: WEBPAGE_VERSION.to_owned(), cards })
}

fn run(script: &mut Command, pages: &[Page], library: Option<&Path>) -> Result<Cards> {
    let folder = tempfile::tempdir()?;
    let mut list = Vec::new();
    for (number, page) in pages.iter().enumerate() {
        let file = folder.path().join(format!("{number}.html"));
        fs::write(&file, &page.body)?;
        list.push(json!({"url": page.url.as_str(), "file": file}));
    }
    let list_file = folder.path().join("list.json");
    fs::write(&list_file, serde_json::to_vec(&list)?)?;
    let output = script.arg(list_file).args(library).stdin(Stdio::null()).output()?;
    ensure!(output.status.success(), "{script:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let cards: Cards = serde_json::from_slice(&output.stdout)?;
    ensure!(cards.cards.len() == pages.len(), "{script:?} left out some pages");
    Ok(cards)
}

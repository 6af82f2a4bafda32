//! The pages that are measured: a folder's, or generated ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use url::Url;

use crate::articles::address;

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

/// Pages of 20 to 270 KB, which `make` is given the number and size of.
pub fn generated(make: fn(usize, usize) -> String) -> Vec<Page> {
    let page = |number| Page { url: address(number), body: make(number, 20_000 + 2500 * number).into(), label: None };
    (0..GENERATED).map(page).collect()
}

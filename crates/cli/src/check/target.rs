//! Tells what kind of target was named, and where its survey starts.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use url::{Host, Url};
use urlmeta_core::survey::sitemap::{self, Sitemap, SitemapError};
use urlmeta_core::survey::{BuildFolder, PreviewHosts, SavedSitemap, Source};
use urlmeta_model::{address, list};

use super::CheckArgs;
use crate::{files, work_folders};

/// Stands in for `--base-url`. No real site can have it.
const UNNAMED_SITE: &str = "https://site.invalid/";
const FILE_ENDINGS: [&str; 8] = [".xml", ".gz", ".txt", ".html", ".htm", ".csv", ".tsv", ".xlsx"];

pub struct CheckTarget {
    /// For the report's heading.
    pub name: String,
    pub source: Source,
    pub saved: Option<SavedSitemap>,
    /// The hosts that the user named, which may be private.
    pub hosts: Vec<Host>,
    /// What a reader of the report must know of it.
    pub note: Option<String>,
}

pub fn resolve(path: &Path, args: &CheckArgs) -> Result<CheckTarget> {
    let name = path.to_string_lossy();
    if path.is_dir() {
        work_folders::refuse(path)?;
        return folder(path, args.base_url.as_ref());
    }
    let is_file = path.exists() || files::is_stdin(path);
    ensure!(is_file || !looks_like_a_path(&name), "there is no folder or file {name}");
    ensure!(
        !args.offline,
        "{} makes no request, so it needs a build folder, and {name} is not one{}",
        args.origin("offline"),
        args.way_to_unset("offline")
    );
    if !is_file {
        let url = address::parse_local(&name).with_context(|| format!("cannot check {name}"))?;
        return Ok(live(&name, url, args.base_url.as_ref()));
    }
    let sitemap = read_sitemap(path)?;
    ensure!(
        args.base_url.is_none(),
        "{} says where a build folder or a preview is published, and {name} is neither{}",
        args.origin("base-url"),
        args.way_to_unset("base-url")
    );
    let listed = || sitemap.pages.iter().chain(&sitemap.sitemaps);
    let Some(url) = listed().next().and_then(|first| first.join("/").ok()) else {
        bail!("the sitemap {name} lists no pages")
    };
    Ok(CheckTarget {
        name: if files::is_stdin(path) { url.to_string() } else { name.to_string() },
        hosts: hosts(listed()),
        source: Source { url, folder: None, stand_in: None },
        saved: Some(SavedSitemap { name: name.into(), sitemap }),
        note: None,
    })
}

fn folder(root: &Path, base_url: Option<&Url>) -> Result<CheckTarget> {
    let mut base = base_url.cloned().map_or_else(|| UNNAMED_SITE.parse(), Ok)?;
    base.set_path(&format!("{}/", base.path().trim_end_matches('/')));
    base.set_query(None);
    base.set_fragment(None);
    let note =
        format!("Without --base-url the folder stands at {base}, and its own full addresses count as another site's.");
    Ok(CheckTarget {
        name: if base_url.is_some() { base.to_string() } else { root.display().to_string() },
        hosts: hosts([&base]),
        source: Source { url: base.clone(), folder: Some(BuildFolder { root: root.into(), base }), stand_in: None },
        saved: None,
        note: base_url.is_none().then_some(note),
    })
}

/// `url` is a preview where the site is published somewhere else.
fn live(name: &str, url: Url, base_url: Option<&Url>) -> CheckTarget {
    let source = Source { url: url.clone(), folder: None, stand_in: None };
    let mut target = CheckTarget { name: name.to_owned(), hosts: hosts([&url]), source, saved: None, note: None };
    if let Some(production) = base_url.filter(|base| !address::is_same_site(base, &url)) {
        target.note = Some(format!(
            "{} stands in for {}: addresses there were read from the preview.",
            url.origin().ascii_serialization(),
            production.origin().ascii_serialization()
        ));
        let stand_in = PreviewHosts { preview: url.clone(), production: production.clone() };
        target.source.url = stand_in.published(url);
        target.source.stand_in = Some(stand_in);
    }
    target
}

fn read_sitemap(path: &Path) -> Result<Sitemap> {
    let name = path.display();
    let bytes = files::read_at_most(path, sitemap::MAX_BYTES + 1).with_context(|| format!("cannot read {name}"))?;
    let parsed = sitemap::parse(&bytes, None);
    if matches!(parsed, Err(SitemapError::Html)) {
        bail!(
            "cannot check {name}: it is one HTML page. Name the folder that holds it, or run: urlmeta inspect {name}"
        );
    }
    ensure!(
        !is_other_list(path, &bytes, parsed.as_ref().ok()),
        "cannot check {name}: it is a table or a list, not a sitemap. Save its addresses alone, each in full on a line \
        of its own, or run: urlmeta inspect --input {name}"
    );
    parsed.map_err(|fault| anyhow!("cannot check {name}: The sitemap {fault}"))
}

/// A table's row can pass for one address, with its other cells as part of the path.
fn is_other_list(path: &Path, bytes: &[u8], sitemap: Option<&Sitemap>) -> bool {
    let Ok(text) = list::decode(bytes) else { return false };
    if text.trim_start().starts_with('<') || bytes.len() > sitemap::MAX_BYTES {
        return false;
    }
    let Ok(reading) = list::read(&text, None) else { return true };
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_a_table = ending == "csv" || ending == "tsv";
    match sitemap {
        _ if reading.column.is_some() => true,
        Some(sitemap) => is_named_a_table && (sitemap.unusable.is_some() || text.contains([',', ';', '\t'])),
        None => !reading.list.urls.is_empty() && !text.trim_start().starts_with("http"),
    }
}

fn hosts<'a>(urls: impl IntoIterator<Item = &'a Url>) -> Vec<Host> {
    urls.into_iter().filter_map(|url| Some(url.host()?.to_owned())).collect()
}

/// So that a mistyped `dist` is reported as missing, and not looked up as a host.
fn looks_like_a_path(text: &str) -> bool {
    let first = text.split(['/', '\\']).next().unwrap_or_default();
    let is_file = FILE_ENDINGS.iter().any(|ending| first.ends_with(ending));
    text.starts_with(['.', '~', '/']) || is_file || first != "localhost" && !first.contains(['.', ':'])
}

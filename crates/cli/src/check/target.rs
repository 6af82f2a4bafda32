//! Tells what kind of target was named, and where its survey starts.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use url::{Host, Url};
use urlmeta_core::survey::{Start, sitemap};
use urlmeta_model::address;

use super::Args;
use crate::files;

/// Stands in for `--base-url`. No real site can have it.
const UNNAMED_SITE: &str = "https://site.invalid/";
const FILE_ENDINGS: [&str; 5] = [".xml", ".gz", ".txt", ".html", ".htm"];

pub struct Target {
    pub start: Start,
    /// The site's address, which ends in a slash.
    pub home: Url,
    /// The hosts that the user named, which may be private.
    pub hosts: Vec<Host>,
}

pub fn resolve(path: &Path, args: &Args) -> Result<Target> {
    let name = path.to_string_lossy();
    if path.is_dir() {
        let mut base = args.base_url.clone().map_or_else(|| UNNAMED_SITE.parse(), Ok)?;
        base.set_path(&format!("{}/", base.path().trim_end_matches('/')));
        base.set_query(None);
        base.set_fragment(None);
        return Ok(Target {
            hosts: hosts([&base]),
            home: base.clone(),
            start: Start::Folder { root: path.into(), base },
        });
    }
    ensure!(path.exists() || files::is_stdin(path) || !looks_like_a_path(&name), "there is no folder or file {name}");
    ensure!(!args.offline, "--offline makes no request, so it needs a build folder, and {name} is not one");
    ensure!(args.base_url.is_none(), "--base-url says where a build folder is served, and {name} is not one");
    if !path.exists() && !files::is_stdin(path) {
        let url = address::parse_local(&name).with_context(|| format!("cannot check {name}"))?;
        return Ok(Target { hosts: hosts([&url]), home: url.join("/")?, start: Start::Url(url) });
    }
    let bytes = files::read_at_most(path, sitemap::MAX_BYTES + 1).with_context(|| format!("cannot read {name}"))?;
    let sitemap = sitemap::parse(&bytes, None).map_err(|fault| anyhow!("cannot check {name}: The sitemap {fault}"))?;
    let listed = || sitemap.pages.iter().chain(&sitemap.sitemaps);
    let Some(home) = listed().next().and_then(|first| first.join("/").ok()) else {
        bail!("the sitemap {name} lists no pages")
    };
    Ok(Target {
        hosts: hosts(listed()),
        home: home.clone(),
        start: Start::Sitemap { name: name.into(), sitemap, origin: home },
    })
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

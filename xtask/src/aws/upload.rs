//! Puts the site's files into S3.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use urlmeta_model::site_file;

use super::Cloud;
use crate::shell::Run;

const ENTRY: &str = "index.html";

pub struct SiteFile {
    path: PathBuf,
    pub key: String,
    pub content_type: &'static str,
    pub cache_control: &'static str,
}

/// `index.html` is last, so that it never names a file that is not there yet.
pub fn plan(folder: &Path) -> Result<Vec<SiteFile>> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    while let Some(current) = folders.pop() {
        for entry in std::fs::read_dir(&current).with_context(|| format!("cannot read {}", current.display()))? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let key = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let content_type =
                site_file::content_type(&key).with_context(|| format!("no content type is known for {key}"))?;
            files.push(SiteFile { content_type, cache_control: site_file::cache_control(&key), path, key });
        }
    }
    files.sort_by(|a, b| (a.key == ENTRY, &a.key).cmp(&(b.key == ENTRY, &b.key)));
    ensure!(files.last().is_some_and(|file| file.key == ENTRY), "{} has no {ENTRY}", folder.display());
    Ok(files)
}

/// Earlier releases' hashed files stay, for pages that are still open.
pub fn run(cloud: &Cloud, files: &[SiteFile], bucket: &str) -> Result<()> {
    files.iter().try_for_each(|file| {
        (cloud.tool("aws", "s3 cp --only-show-errors").arg(&file.path).arg(format!("s3://{bucket}/{}", file.key)))
            .args(["--content-type", file.content_type, "--cache-control", file.cache_control])
            .run()
    })
}

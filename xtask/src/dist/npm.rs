//! The npm package. Each platform's binary has a folder of its own, so that a release can join the packages into one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::archive::{FILE_MODE, PROGRAM_MODE, Tarball};
use super::contents::{Contents, SUMMARY, VERSION, binary_name};
use crate::shell::root;

pub(super) fn write(contents: &Contents, folder: &Path) -> Result<PathBuf> {
    let source = root().join("packaging/npm");
    let mut manifest: Map<String, Value> = serde_json::from_slice(&fs::read(source.join("package.json"))?)?;
    // The source folder has no binary, and must not be published.
    manifest.remove("private");
    manifest.insert("version".into(), VERSION.into());
    manifest.insert("description".into(), SUMMARY.into());
    // npm takes a package from a workflow only if it names that workflow's repository.
    if let (Ok(server), Ok(repository)) = (std::env::var("GITHUB_SERVER_URL"), std::env::var("GITHUB_REPOSITORY")) {
        manifest.insert("repository".into(), json!({"type": "git", "url": format!("git+{server}/{repository}.git")}));
    }

    let path = folder.join(format!("urlmeta-{VERSION}.tgz"));
    let mut package = Tarball::create(&path, "package", contents.compression)?;
    package.add("package.json", &serde_json::to_vec_pretty(&manifest)?, FILE_MODE)?;
    package.add("urlmeta.js", &fs::read(source.join("urlmeta.js"))?, PROGRAM_MODE)?;
    package.add(&format!("binaries/{}/{}", contents.platform.node, binary_name()), &contents.binary, PROGRAM_MODE)?;
    package.finish()?;
    Ok(path)
}

//! `cargo xtask dist`: the release binary with its manual, as one archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::shell::{Run, command, target_dir};
use crate::web;

pub fn run() -> Result<()> {
    web::build()?;
    web::cargo_with_site("build --locked --release --package urlmeta").run()?;
    let name = format!("urlmeta-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (binary, folder) = (format!("urlmeta{EXE_SUFFIX}"), target_dir().join("dist"));
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.tar.gz"));

    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_path_with_name(target_dir().join("release").join(&binary), format!("{name}/{binary}"))?;
    for file in ["README.md", "LICENSE"] {
        archive.append_path_with_name(file, format!("{name}/{file}"))?;
    }
    archive.append_dir_all(format!("{name}/docs"), "docs")?;
    archive.into_inner()?.finish()?;

    check(&path, &format!("{name}/{binary}"))?;
    println!("{}", path.display());
    Ok(())
}

/// Unpacks the archive outside the checkout and has it inspect a page.
fn check(archive: &Path, binary: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(&scratch)?;
    fs::write(scratch.path().join("page.html"), "<title>Tide table</title>")?;
    let report = command(scratch.path().join(binary), "inspect page.html --offline").current_dir(&scratch).read()?;
    ensure!(report.contains("Tide table"), "the archived binary did not read the sample page:\n{report}");
    Ok(())
}

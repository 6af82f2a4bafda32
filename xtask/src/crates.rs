//! Checks that the crates compile from the files that `cargo package` puts in them.
//!
//! Cargo's own verification builds the dependencies again for each crate, which takes ten minutes on two cores.

use std::fmt::Write;
use std::fs::{self, File};

use anyhow::Result;
use flate2::read::GzDecoder;

use crate::shell::{Run, cargo, target_dir};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The profile is the workspace's, so that the dependencies that clippy has checked are reused.
const MANIFEST_START: &str = r#"[workspace]
resolver = "3"
members = ["crates/*"]

[profile.dev]
debug = "line-tables-only"
package."*".debug = false

[patch.crates-io]
"#;

pub fn check() -> Result<()> {
    let folder = target_dir().join("packed");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    cargo("package --locked --allow-dirty --no-verify --target-dir").arg(&folder).run()?;

    let ending = format!("-{VERSION}.crate");
    let mut manifest = MANIFEST_START.to_owned();
    for entry in fs::read_dir(folder.join("package"))? {
        let entry = entry?;
        let file_name = entry.file_name();
        let Some(name) = file_name.to_str().and_then(|name| name.strip_suffix(&ending)) else { continue };
        let mut archive = tar::Archive::new(GzDecoder::new(File::open(entry.path())?));
        // The packed files have a fixed date, and Cargo would take them for unchanged.
        archive.set_preserve_mtime(false);
        archive.unpack(folder.join("crates"))?;
        writeln!(manifest, "{name} = {{ path = \"crates/{name}-{VERSION}\" }}")?;
    }
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy("Cargo.lock", folder.join("Cargo.lock"))?;
    cargo("check --offline --workspace --target-dir").arg(target_dir()).current_dir(folder).run()
}

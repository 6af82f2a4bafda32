//! Checks that the crates compile from the files that `cargo package` puts in them.
//!
//! Cargo's own verification builds the dependencies again for each crate, which takes ten minutes on two cores.

use std::fs;
use std::path::Path;

use anyhow::Result;
use flate2::read::GzDecoder;

use crate::shell::{Run, cargo, target_dir};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The profile is the workspace's, so that dependencies whose features are the same too are not checked again.
const PROFILE: &str = r#"
[profile.dev]
debug = "line-tables-only"
package."*".debug = false
"#;

pub fn check() -> Result<()> {
    let folder = target_dir().join("packed");
    let packages = folder.join("package");
    if packages.exists() {
        fs::remove_dir_all(&packages)?;
    }
    cargo("package --locked --allow-dirty --no-verify --target-dir").arg(&folder).run()?;

    let ending = format!("-{VERSION}.crate");
    let mut members = Vec::new();
    let mut patches = String::new();
    for entry in fs::read_dir(packages)? {
        let entry = entry?;
        let file_name = entry.file_name();
        let Some(name) = file_name.to_str().and_then(|name| name.strip_suffix(&ending)) else { continue };
        let member = format!("{name}-{VERSION}");
        unpack_if_changed(&fs::read(entry.path())?, &folder, &member)?;
        patches += &format!("{name} = {{ path = {member:?} }}\n");
        members.push(member);
    }
    let manifest =
        format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n{PROFILE}\n[patch.crates-io]\n{patches}");
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy("Cargo.lock", folder.join("Cargo.lock"))?;
    cargo("check --offline --workspace --target-dir").arg(target_dir()).current_dir(folder).run()
}

fn unpack_if_changed(package: &[u8], folder: &Path, member: &str) -> Result<()> {
    let last = folder.join(format!("{member}.crate"));
    if fs::read(&last).is_ok_and(|last| last == package) {
        return Ok(());
    }
    if folder.join(member).exists() {
        fs::remove_dir_all(folder.join(member))?;
    }
    let mut archive = tar::Archive::new(GzDecoder::new(package));
    // The packed files have a fixed date, and Cargo would take them for unchanged.
    archive.set_preserve_mtime(false);
    archive.unpack(folder)?;
    Ok(fs::write(last, package)?)
}

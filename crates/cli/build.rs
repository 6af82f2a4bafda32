//! Lists the web app's files for `serve` to embed. Without the `web` feature the list is empty.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=URLMETA_SITE_DIR");
    let mut entries = Vec::new();
    if env::var_os("CARGO_FEATURE_WEB").is_some() {
        let Ok(folder) = env::var("URLMETA_SITE_DIR") else {
            println!(
                "cargo::error=the web feature needs the built app in URLMETA_SITE_DIR; cargo xtask dist does that"
            );
            return Ok(());
        };
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries.push(format!("({:?}, include_bytes!({:?})),", entry.file_name(), entry.path()));
        }
    }
    entries.sort();
    fs::write(
        PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("site.rs"),
        format!("&[{}]", entries.concat()),
    )
}

//! `cargo xtask dist`: the release binary with its web app, as an archive, an npm package and a wheel.

mod archive;
mod npm;
mod platform;
pub mod trial;
mod wheel;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;

use self::platform::Platform;
use crate::shell::{Run, target_dir};
use crate::web;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SUMMARY: &str = "See what a link looks like when it is shared, why, and how to fix it";

#[derive(clap::Args)]
pub struct Args {
    /// Pack this binary, which must have the web app in it, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// The files that were written.
pub struct Packages {
    pub archive: PathBuf,
    pub npm: PathBuf,
    pub wheel: PathBuf,
}

/// What goes into each package.
struct Contents {
    binary: Vec<u8>,
    platform: Platform,
    compression: Compression,
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.binary.clone().map_or_else(build, Ok)?;
    let packages = pack(&binary, &target_dir().join("dist"), Compression::best())?;
    trial::run(&packages)?;
    for path in [packages.archive, packages.npm, packages.wheel] {
        println!("{}", path.display());
    }
    Ok(())
}

fn build() -> Result<PathBuf> {
    web::build()?;
    web::cargo_with_site("build --locked --release --package urlmeta").run()?;
    Ok(target_dir().join("release").join(binary_name()))
}

/// `binary` is one for this machine.
pub fn pack(binary: &Path, folder: &Path, compression: Compression) -> Result<Packages> {
    let binary = fs::read(binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let contents = Contents { platform: Platform::of(&binary)?, binary, compression };
    fs::create_dir_all(folder)?;
    Ok(Packages {
        archive: archive::write(&contents, folder)?,
        npm: npm::write(&contents, folder)?,
        wheel: wheel::write(&contents, folder)?,
    })
}

fn binary_name() -> String {
    format!("urlmeta{EXE_SUFFIX}")
}

//! `cargo xtask dist`: the release binary with its web app, as an archive, an npm package and a wheel.

mod archive;
mod contents;
mod npm;
mod platform;
pub mod trial;
mod wheel;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;

use self::contents::{Contents, Packages, binary_name};
use self::platform::PlatformTags;
use crate::shell::{Run, target_dir};
use crate::web;

#[derive(clap::Args)]
pub struct DistArgs {
    /// Pack this binary, which must have the web app in it, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

pub fn run(args: &DistArgs) -> Result<()> {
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
    let contents = Contents { platform: PlatformTags::for_binary(&binary)?, binary, compression };
    fs::create_dir_all(folder)?;
    Ok(Packages {
        archive: archive::write(&contents, folder)?,
        npm: npm::write(&contents, folder)?,
        wheel: wheel::write(&contents, folder)?,
    })
}

//! `cargo xtask test`: everything that CI checks, quickest first.

use anyhow::Result;

use crate::shell::{Run, cargo, command};

pub fn run() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !cargo(subcommand).arg("--version").works() {
            command("rustup", "component add").arg(component).run()?;
        }
    }
    cargo("fmt --all --check").run()?;
    cargo("clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cargo("test --locked --workspace --no-fail-fast").run()?;
    // Cargo takes a packaged sibling for a registry crate and never rebuilds it, so a folder of its own is needed.
    let scratch = tempfile::tempdir()?;
    cargo("package --locked --allow-dirty --target-dir").arg(scratch.path()).run()
}

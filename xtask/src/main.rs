//! Project tasks. Each does its own set-up, so that a machine needs only Rust.

mod dist;
mod shell;
mod test;

use anyhow::Result;
use clap::Parser;

use crate::shell::{Run, cargo};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build and run the product on 127.0.0.1, able to read your own dev sites
    Dev,
    /// Check formatting, lints and packaging, and run every test
    Test,
    /// Build a release archive in target/dist
    Dist,
}

fn main() -> Result<()> {
    std::env::set_current_dir(shell::root())?;
    match Task::parse() {
        Task::Dev => {
            cargo("run --locked --package urlmeta -- serve --allow-private").env("APP_ENV", "development").run()
        }
        Task::Test => test::run(),
        Task::Dist => dist::run(),
    }
}

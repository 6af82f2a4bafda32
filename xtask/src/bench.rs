//! `cargo xtask bench`: builds what the benchmark measures, and runs it.

use std::ffi::OsString;

use anyhow::Result;

use crate::shell::{Run, cargo, command, root, target_dir};
use crate::{aws, web};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct BenchArgs {
    /// Passed on to the benchmark; see cargo xtask bench --help
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub fn run(args: &BenchArgs) -> Result<()> {
    web::npm_install(&root().join("bench/peers"))?;
    cargo("build --locked --release --package urlmeta --package urlmeta-bench").run()?;
    let has = |word: &str| args.words.iter().any(|given| given.to_string_lossy().contains(word));
    if !has("--help") && (!has("--only") || has("cold-start")) {
        aws::functions::build(&aws::Cloud::offline()?, "x86_64")?;
    }
    command(target_dir().join("release/urlmeta-bench"), "").args(&args.words).run()
}

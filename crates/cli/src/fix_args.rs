//! The flags of `urlmeta fix`, which urlmeta.toml fills in too.

use std::path::PathBuf;

use clap::ValueHint;
use url::Url;
use urlmeta_model::{PlatformChoice, address};

use crate::platforms;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlmeta fix dist --base-url https://example.com
  urlmeta fix dist --base-url https://example.com --default-image card.png --write

Exit status: 0 done or nothing to change, 1 something would change or could not be written, 2 bad usage.")]
pub struct FixArgs {
    /// The folder that the site is built into
    #[arg(value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub target: Option<PathBuf>,
    /// The address at which the folder will be served
    #[arg(long, value_name = "URL", value_parser = address::parse_local)]
    pub base_url: Option<Url>,
    /// The image for pages that have none
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub default_image: Option<PathBuf>,
    /// Change the files. Without this, only show what would change
    #[arg(long)]
    pub write: bool,
    /// Fix only the paths that match, such as '/blog/*'; repeatable
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,
    /// Leave out the paths that match; repeatable
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Fix only what matters to these platforms; repeatable
    #[arg(long, short, value_name = "NAME", value_delimiter = ',', value_parser = platforms::parser(), ignore_case = true)]
    pub platform: Vec<PlatformChoice>,
    /// Read settings from this file [default: urlmeta.toml, if there is one]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// Read no settings file
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,
}

//! The flags of `urlmeta check`.

use std::path::PathBuf;

use clap::builder::{RangedI64ValueParser, RangedU64ValueParser};
use clap::{ValueEnum, ValueHint};
use url::Url;
use urlmeta_model::{Level, address};
use urlmeta_rules::platforms::Platform;

use super::reports::Format;
use crate::network::NetworkArgs;
use crate::platforms;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlmeta check dist --base-url https://example.com --offline
  urlmeta check example.com --exclude '/tags/*' --output report.html
  urlmeta check https://staging.example.com/sitemap.xml -H 'Authorization: Basic …'
  urlmeta check dist --base-url https://example.com --baseline urlmeta-baseline.json --update-baseline")]
pub struct Args {
    /// A build folder, a sitemap (file or URL), or the URL to start from
    #[arg(value_name = "TARGET")]
    pub target: Option<PathBuf>,
    /// The address at which the folder will be served
    #[arg(long, value_name = "URL", value_parser = address::parse_local)]
    pub base_url: Option<Url>,
    /// Make no request at all; for a folder
    #[arg(long)]
    pub offline: bool,
    /// Check only the paths that match, such as '/blog/*'; repeatable
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,
    /// Leave out the paths that match; repeatable
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Stop after this many pages [default: 10000 of a live site, 100000 of a folder]
    #[arg(long, value_name = "N", value_parser = max_pages())]
    pub max_pages: Option<usize>,
    /// Take no notice of robots.txt, as on your own staging site
    #[arg(long)]
    pub ignore_robots: bool,
    /// Apply only these platforms' rules; repeatable
    #[arg(long, short, value_name = "NAME", value_delimiter = ',', value_parser = platforms::parser(), ignore_case = true)]
    pub platform: Vec<&'static Platform>,
    /// Read settings from this file [default: urlmeta.toml, if there is one]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,

    /// Exit with status 1 on a finding of this level or worse
    #[arg(long, value_enum, value_name = "LEVEL", default_value_t = FailOn::Error, help_heading = "Gate")]
    pub fail_on: FailOn,
    /// Also fail where any page's preview score is under this
    #[arg(long, value_name = "N", value_parser = score(), help_heading = "Gate")]
    pub min_preview_score: Option<u8>,
    /// Also fail where any page's tag coverage is under this
    #[arg(long, value_name = "N", value_parser = score(), help_heading = "Gate")]
    pub min_score: Option<u8>,
    /// Fail only on what this file does not list
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Gate")]
    pub baseline: Option<PathBuf>,
    /// Accept all that is found now, and write it to the baseline
    #[arg(long, help_heading = "Gate")]
    pub update_baseline: bool,

    /// How to write the report [default: by the ending of --output, or text]
    #[arg(long, short, value_enum, help_heading = "Report")]
    pub format: Option<Format>,
    /// Write the report to this file
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Report")]
    pub output: Option<PathBuf>,
    /// Show the cosmetic findings that the text report folds away
    #[arg(long, help_heading = "Report")]
    pub show_cosmetic: bool,

    #[command(flatten)]
    pub network: NetworkArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
    Never,
}

impl FailOn {
    /// The mildest level that fails.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Error => Some(Level::Error),
            Self::Warning => Some(Level::Warning),
            Self::Never => None,
        }
    }
}

pub fn max_pages() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=500_000)
}

pub fn score() -> RangedI64ValueParser<u8> {
    RangedI64ValueParser::new().range(0..=100)
}

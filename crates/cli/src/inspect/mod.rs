//! `urlmeta inspect`.

mod list;
mod targets;

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use futures_util::StreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use url::Url;
use urlmeta_core::Target;
use urlmeta_model::{Options, Summary, address};

use crate::files::is_stdin;
use crate::network::NetworkArgs;
use crate::output::Format;

/// Fewer targets than this finish before a bar would help.
const PROGRESS_FROM: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlmeta inspect example.com/blog/post
  urlmeta inspect localhost:3000 localhost:3000/pricing
  urlmeta inspect dist/index.html --base-url https://example.com/ --offline
  urlmeta inspect --input pages.csv --format csv > report.csv")]
pub struct Args {
    /// URLs, HTML files, or - for HTML on standard input
    #[arg(value_name = "TARGET", required_unless_present = "input")]
    targets: Vec<PathBuf>,
    /// Read URLs from a list: plain text, Markdown or CSV, or - for standard input; repeatable
    #[arg(long, short, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// How to write the results
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The address at which a file would be served, for its relative links
    #[arg(long, value_name = "URL", value_parser = address::parse_local)]
    base_url: Option<Url>,
    /// Make no request at all; for files
    #[arg(long)]
    offline: bool,
    /// Do not request the preview image
    #[arg(long)]
    no_probe_image: bool,
    /// Refuse a page that is over the size limit
    #[arg(long, overrides_with = "allow_partial")]
    no_allow_partial: bool,
    /// Read such a page up to the limit, with a warning (the default)
    #[arg(long, overrides_with = "no_allow_partial")]
    allow_partial: bool,
    /// Ask for this language, such as de or pt-BR
    #[arg(long, value_name = "TAG", value_parser = language)]
    language: Option<String>,
    #[command(flatten)]
    network: NetworkArgs,
}

/// Returns the exit status.
pub async fn run(args: Args) -> Result<i32> {
    if args.targets.iter().chain(&args.input).filter(|path| is_stdin(path)).count() > 1 {
        bail!("standard input can be read only once, and - is given more than once");
    }
    let as_target = |argument| targets::from_argument(argument, args.base_url.as_ref(), args.network.max_html_bytes);
    let mut targets: Vec<Target> = args.targets.iter().map(|argument| as_target(argument)).collect();
    for path in &args.input {
        targets.extend(list::read(path)?.into_iter().map(Target::Url));
    }
    if let Some(Target::Url(url)) = targets.iter().find(|target| args.offline && matches!(target, Target::Url(_))) {
        bail!("--offline makes no request, so it cannot read {url}. Give an HTML file, or leave out --offline");
    }
    let mut options = Options::default();
    options.probe_image = !args.offline && !args.no_probe_image;
    options.allow_partial = !args.no_allow_partial;
    options.language = args.language;
    let inspector = args.network.inspector(targets.iter().filter_map(targets::host).collect())?;

    let progress = progress_bar(targets.len());
    let mut report = args.format.report()?;
    let mut summary = Summary::default();
    let mut results = inspector.inspect(targets, options, None);
    while let Some(result) = results.next().await {
        summary.count(&result);
        progress.suspend(|| report.add(&result))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    report.finish(summary)?;
    io::Write::flush(&mut io::stdout())?;
    Ok(i32::from(summary.failed > 0))
}

/// It draws only where standard error is a terminal.
fn progress_bar(targets: usize) -> ProgressBar {
    if targets < PROGRESS_FROM {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner:.cyan} {bar:30.cyan/dim} {pos} of {len}, {elapsed}");
    let bar =
        ProgressBar::new(targets as u64).with_style(style.expect("the template is well-formed").progress_chars("━╸─"));
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    bar
}

fn language(text: &str) -> Result<String, &'static str> {
    Options::is_language(text).then(|| text.to_owned()).ok_or("it must be a language tag, such as de or pt-BR")
}

//! `urlmeta inspect`.

mod list;
mod targets;

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use futures_util::StreamExt;
use url::Url;
use urlmeta_core::Target;
use urlmeta_model::{Include, Options, PlatformChoice, Summary, UrlResult, address};

use crate::files::is_stdin;
use crate::network::NetworkArgs;
use crate::output::Format;
use crate::{platforms, progress};

/// Up to this many URLs get the crawler check unasked. Each takes about 25 requests.
const MAX_URLS_AS_CRAWLERS: usize = 5;
/// Lets the default platforms' crawlers ask side by side, as the real ones do, with the page's own side requests.
const CRAWLERS_HOST_CONCURRENCY: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlmeta inspect example.com/blog/post
  urlmeta inspect example.com/blog/post --platform whatsapp,x --fix
  urlmeta inspect localhost:3000 localhost:3000/pricing
  urlmeta inspect dist/index.html --base-url https://example.com/ --offline
  urlmeta inspect --input pages.csv --format csv > report.csv")]
pub struct InspectArgs {
    /// URLs, HTML files, or - for HTML on standard input
    #[arg(value_name = "TARGET", required_unless_present = "input")]
    targets: Vec<PathBuf>,
    /// Read URLs from a list: plain text, Markdown or CSV, or - for standard input; repeatable
    #[arg(long, short, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// The column of a table that holds the URLs, by its name or its number
    #[arg(long, value_name = "NAME", requires = "input")]
    column: Option<String>,
    /// How to write the results
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The address of a file or of its site, or the site that the URLs are a preview of
    #[arg(long, value_name = "URL", value_parser = address::parse_local)]
    base_url: Option<Url>,
    /// Add platforms, details, fix or todo to the JSON; repeatable
    #[arg(long, value_name = "PART", value_delimiter = ',', value_parser = part())]
    include: Vec<Include>,
    /// Judge only for these platforms, and show their cards in full; repeatable. Those from signal on are judged only when named, or with all
    #[arg(long, short, value_name = "NAME", value_delimiter = ',', value_parser = platforms::parser(), ignore_case = true)]
    platform: Vec<PlatformChoice>,
    /// Request each page, its image and robots.txt as every platform's crawler does [default: for up to five URLs]
    #[arg(long, conflicts_with = "offline", overrides_with = "no_as_crawlers")]
    as_crawlers: bool,
    /// Make only urlmeta's own requests
    #[arg(long, overrides_with = "as_crawlers")]
    no_as_crawlers: bool,
    /// Show the tags to add, ready to paste
    #[arg(long)]
    fix: bool,
    /// Show the cosmetic items that the text folds away
    #[arg(long)]
    show_cosmetic: bool,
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
    #[command(flatten)]
    network: NetworkArgs,
}

/// Returns the exit status.
pub async fn run(mut args: InspectArgs) -> Result<i32> {
    let targets = read_targets(&args)?;
    let mut options = options(&args);
    // The crawler check brings the verdicts with it, which the JSON has only when they are asked for.
    let hides_verdicts = !options.includes(Include::Platforms);
    let urls = targets.iter().filter(|target| matches!(target, Target::Url(_))).count();
    if (1..=MAX_URLS_AS_CRAWLERS).contains(&urls) && options.needs_verdicts() && !args.no_as_crawlers {
        options.as_crawlers = true;
        args.network.host_concurrency.get_or_insert(CRAWLERS_HOST_CONCURRENCY);
    }
    let inspector = args.network.inspector(targets.iter().filter_map(targets::host).collect(), args.offline)?;
    let targets = targets::with_stand_ins(targets, &args.targets, args.base_url.as_ref(), !args.no_probe_image);

    let progress = progress::bar(targets.len());
    let mut report = args.format.report(&args.platform, args.show_cosmetic)?;
    let mut summary = Summary::default();
    let mut results = inspector.inspect(targets, options, None);
    while let Some(mut result) = results.next().await {
        match &mut result {
            UrlResult::Page(page) if hides_verdicts => page.platforms = None,
            UrlResult::Failure(failure) if hides_verdicts => failure.platforms = None,
            _ => {}
        }
        summary.count(&result);
        progress.suspend(|| report.add(&result))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    report.finish(summary)?;
    io::Write::flush(&mut io::stdout())?;
    Ok(i32::from(summary.failed > 0))
}

/// The arguments' targets and then the lists', once it is clear that the flags allow them all.
fn read_targets(args: &InspectArgs) -> Result<Vec<Target>> {
    if args.targets.iter().chain(&args.input).filter(|path| is_stdin(path)).count() > 1 {
        bail!("standard input can be read only once, and - is given more than once");
    }
    let mut targets = Vec::new();
    for argument in &args.targets {
        targets.push(targets::from_argument(argument, args.base_url.as_ref(), args.network.max_html_bytes));
    }
    for path in &args.input {
        targets.extend(list::read(path, args.column.as_deref())?.into_iter().map(Target::Url));
    }
    for target in &targets {
        match target {
            Target::Url(url) if args.offline => {
                bail!("--offline makes no request, so it cannot read {url}. Give an HTML file, or leave out --offline")
            }
            Target::Html { name, .. } if args.as_crawlers => {
                bail!(
                    "--as-crawlers asks a server for the page, so it cannot check the file {name}. Give the page's URL"
                )
            }
            _ => {}
        }
    }
    Ok(targets)
}

fn options(args: &InspectArgs) -> Options {
    let mut options = Options::default();
    options.include = args.include.clone();
    let shows_platforms = matches!(args.format, Format::Text | Format::Csv);
    if shows_platforms {
        options.include.extend([Include::Platforms, Include::Todo]);
    }

    if args.fix {
        options.include.push(Include::Fix);
    }
    options.platforms = args.platform.clone();
    options.as_crawlers = args.as_crawlers;
    options.probe_image = !args.offline && !args.no_probe_image;
    options.allow_partial = !args.no_allow_partial;
    options.language = args.network.language.clone();
    options
}

fn part() -> impl TypedValueParser<Value = Include> {
    let names = PossibleValuesParser::new(Include::ALL.iter().map(|part| part.as_str()));
    names.try_map(|name| serde_json::from_value(name.into()))
}

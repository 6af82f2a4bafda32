//! `urlmeta check`: survey the site, group what is wrong, apply the gate, report.

mod args;
mod config;
mod reports;
mod target;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use url::Url;
use urlmeta_core::Inspector;
use urlmeta_core::survey::{self, End, Event, Plan, Skip, Start};
use urlmeta_model::text::printable;
use urlmeta_report::baseline::Baseline;
use urlmeta_report::collector::{Collector, Minimums, Site};
use urlmeta_report::formats::words;
use urlmeta_report::outcome::{self, Gate, Outcome, Stop};
use urlmeta_report::paths::{Globs, Scope};
use urlmeta_rules::registry::Rule;

pub use self::args::Args;
use self::reports::Format;
use crate::output::style::{ERROR, NOTE};
use crate::{files, progress, signals};

const MAX_LIVE_PAGES: usize = 10_000;
const MAX_FOLDER_PAGES: usize = 100_000;
const MAX_BASELINE_BYTES: usize = 256 << 20;

/// Returns the exit status.
pub async fn run(program: clap::Command) -> Result<i32> {
    let (args, ignores) = config::load(program)?;
    let path = args
        .target
        .clone()
        .context("name a build folder, a sitemap or a URL to check, or set target in urlmeta.toml")?;
    ensure!(!args.update_baseline || args.baseline.is_some(), "--update-baseline needs --baseline FILE");
    let target = target::resolve(&path, &args)?;
    let is_folder = matches!(target.start, Start::Folder { .. });
    let name = args.base_url.as_ref().map_or(path.to_string_lossy().into(), |_| target.home.to_string());
    let scope = Scope { include: Globs::new(&args.include)?, exclude: Globs::new(&args.exclude)? };
    let mut baseline =
        args.baseline.as_ref().map(|path| read_baseline(path, &target.home, args.update_baseline)).transpose()?;
    let own_scope = scope.clone();
    let plan = Plan {
        max_pages: args.max_pages.unwrap_or(if is_folder { MAX_FOLDER_PAGES } else { MAX_LIVE_PAGES }),
        obeys_robots: !args.ignore_robots,
        language: args.network.language.clone(),
        admits: Box::new(move |url| own_scope.admits(url)),
    };
    if is_folder && args.base_url.is_none() {
        note(&format!(
            "without --base-url the folder stands at {}, and its own full addresses count as another site's",
            target.home
        ));
    }
    let minimums = minimums(&args, baseline.as_ref());
    let inspector = args.network.inspector(target.hosts, args.offline)?;
    let collector = Collector::new(target.home, &args.platform, minimums, ignores);
    let (site, stopped_by) = match gather(&inspector, target.start, &plan, collector).await? {
        Ok(gathered) => gathered,
        Err(reason) => {
            writeln!(
                anstream::stderr(),
                "{ERROR}error:{ERROR:#} {}",
                printable(&format!("cannot check {}: {reason}", path.display()))
            )?;
            return Ok(if is_folder { 2 } else { 1 });
        }
    };

    if args.update_baseline
        && let Some(baseline) = &mut baseline
        && let Some(file) = &args.baseline
    {
        if outcome::was_finished(&site, stopped_by) {
            baseline.update(&site, stopped_by, &scope);
            write_baseline(baseline, file)?;
        } else {
            note("the baseline was left as it was, because the check did not finish");
        }
    }
    let gate = Gate { fail_on: args.fail_on.level(), baseline: baseline.as_ref() };
    let outcome = Outcome::new(name, &site, stopped_by, &gate);
    let format = args.format.or(args.output.as_deref().map(Format::of_file)).unwrap_or(Format::Text);
    publish(&format.render(&outcome, args.show_cosmetic)?, args.output.as_deref(), &outcome)?;
    Ok(i32::from(!outcome.summary.passed))
}

fn minimums(args: &Args, baseline: Option<&Baseline>) -> Minimums {
    let mut minimums =
        Minimums { tag_coverage: args.min_score, preview_score: args.min_preview_score, new_rules: Vec::new() };
    // A baseline that is being written knows every rule, and must accept the scores that later checks will find.
    if let Some(baseline) = baseline
        && !args.update_baseline
    {
        minimums.new_rules = Rule::all().filter(|rule| baseline.predates(rule)).collect();
    }
    minimums
}

/// The inner error says why no page could be checked.
async fn gather(
    inspector: &Inspector,
    start: Start,
    plan: &Plan,
    mut collector: Collector,
) -> Result<Result<(Site, Option<Stop>), String>> {
    let interrupt = signals::stop_signal()?;
    let bar = progress::growing_bar(0);
    let mut skip_reasons = BTreeSet::new();
    let is_folder = matches!(start, Start::Folder { .. });
    let mut on_event = |event| match event {
        Event::Pending(count) => {
            bar.set_length((collector.pages() + count) as u64);
            bar.set_position(collector.pages() as u64);
        }
        Event::Page(page) => collector.add_page(&page),
        Event::Failed(url, error) => collector.add_failure(&url, error),
        Event::Skipped(skip) => {
            skip_reasons.insert(skip);
            collector.add_skipped();
        }
        Event::BadSitemap(name, message) => collector.add_broken_sitemap(&name, message),
        Event::Note(text) => bar.suspend(|| note(&text)),
    };
    let stopped_by = tokio::select! {
        end = survey::run(inspector, start, plan, &mut on_event) => end.map(|end| match end {
            End::Complete => None,
            End::PageLimit => Some(Stop::MaxPages),
            End::SiteDown => Some(Stop::SiteDown),
        }),
        () = interrupt => Ok(Some(Stop::Interrupt)),
    };
    bar.finish_and_clear();
    let site = collector.finish();
    Ok(match stopped_by {
        Ok(None | Some(Stop::MaxPages)) if site.pages == 0 => Err(why_nothing(&site, skip_reasons.first(), is_folder)),
        Ok(stopped_by) => Ok((site, stopped_by)),
        Err(reason) => Err(reason),
    })
}

fn why_nothing(site: &Site, skip_reason: Option<&Skip>, is_folder: bool) -> String {
    if let Some((name, message)) = site.first_problem() {
        return format!("{name}: {message}");
    }
    let reason = match skip_reason {
        Some(Skip::Excluded) => "--include and --exclude leave no page.",
        Some(Skip::Robots) => "Its robots.txt allows no page. If the site is yours, add --ignore-robots.",
        Some(Skip::NotAPage | Skip::Elsewhere) => "None of its addresses is an HTML page.",
        None if is_folder => {
            "The folder holds no HTML page. Build the site first, and name the folder that it is built into."
        }
        None => "The sitemap lists no pages.",
    };
    reason.to_owned()
}

/// A missing file is an empty baseline only where it is about to be written.
fn read_baseline(path: &Path, home: &Url, may_be_missing: bool) -> Result<Baseline> {
    if !path.exists() {
        ensure!(may_be_missing, "there is no baseline {}. Add --update-baseline to create it", path.display());
        return Ok(Baseline::empty(home));
    }
    let context = || format!("cannot use the baseline {}", path.display());
    let text = files::read_text(path, MAX_BASELINE_BYTES).with_context(context)?;
    Baseline::from_json(&text, home).with_context(context)
}

fn write_baseline(baseline: &Baseline, path: &Path) -> Result<()> {
    files::write_whole(path, baseline.to_json()?.as_bytes())
        .with_context(|| format!("cannot write the baseline {}", path.display()))?;
    note(&format!("the baseline is in {}", path.display()));
    Ok(())
}

fn publish(report: &str, file: Option<&Path>, outcome: &Outcome<'_>) -> Result<()> {
    let Some(file) = file else {
        // A reader that leaves early, as `| head` does, must not turn a failed check into a passed one.
        return match anstream::stdout().write_all(report.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        };
    };
    let plain = anstream::adapter::strip_str(report).to_string();
    files::write_whole(file, plain.as_bytes())
        .with_context(|| format!("cannot write the report to {}", file.display()))?;
    note(&format!("{}. The report is in {}", words::headline(&outcome.summary), file.display()));
    Ok(())
}

fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{NOTE}note:{NOTE:#} {}", printable(text));
}

//! `urlmeta check`: survey the site, group what is wrong, apply the gate, report.

mod addresses;
mod args;
mod baseline;
mod causes;
mod config;
mod outcome;
mod paths;
mod problems;
mod reports;
mod tally;
mod target;
mod whole_site;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use urlmeta_core::Inspector;
use urlmeta_core::survey::{self, End, Event, Plan, Skip, Start};
use urlmeta_model::text::printable;

pub use self::args::Args;
use self::baseline::Baseline;
use self::causes::SITEMAP_BROKEN;
use self::outcome::{Outcome, Stop};
use self::paths::{Globs, Scope};
use self::reports::Format;
use self::tally::Tally;
use crate::output::style::{ERROR, NOTE};
use crate::{files, progress, signals};

const MAX_LIVE_PAGES: usize = 10_000;
const MAX_FOLDER_PAGES: usize = 100_000;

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
        args.baseline.as_ref().map(|path| Baseline::read(path, &target.home, args.update_baseline)).transpose()?;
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
    let inspector = args.network.inspector(target.hosts, args.offline)?;
    let mut tally = Tally::new(target.home, args.platform, args.min_score, ignores);
    let stopped_by = match gather(&inspector, target.start, &plan, &mut tally).await? {
        Ok(stopped_by) => stopped_by,
        Err(reason) => {
            writeln!(
                anstream::stderr(),
                "{ERROR}error:{ERROR:#} {}",
                printable(&format!("cannot check {}: {reason}", path.display()))
            )?;
            return Ok(if is_folder { 2 } else { 1 });
        }
    };

    if let Some((baseline, file)) = baseline.as_mut().zip(args.baseline.as_ref()).filter(|_| args.update_baseline) {
        update(baseline, file, &tally, stopped_by, &scope)?;
    }
    let outcome = Outcome::new(name, &tally, stopped_by, args.fail_on, baseline.as_ref());
    let format = args.format.or(args.output.as_deref().map(Format::of_file)).unwrap_or(Format::Text);
    publish(&format.render(&outcome)?, args.output.as_deref(), &outcome)?;
    Ok(i32::from(!outcome.summary.passed))
}

/// The inner error says why no page could be checked.
async fn gather(
    inspector: &Inspector,
    start: Start,
    plan: &Plan,
    tally: &mut Tally,
) -> Result<Result<Option<Stop>, String>> {
    let (interrupt, bar) = (signals::stop_signal()?, progress::growing_bar(0));
    let is_folder = matches!(start, Start::Folder { .. });
    let mut on_event = |event| match event {
        Event::Pending(count) => {
            bar.set_length((tally.pages + count) as u64);
            bar.set_position(tally.pages as u64);
        }
        Event::Page(page) => tally.page(&page),
        Event::Failed(url, error) => tally.failure(&url, error),
        Event::Skipped(skip) => *tally.skipped.entry(skip).or_default() += 1,
        Event::BadSitemap(name, message) => tally.bad_sitemap(&name, message),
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
    tally.close();
    Ok(match stopped_by {
        Ok(None | Some(Stop::MaxPages)) if tally.pages == 0 => Err(why_nothing(tally, is_folder)),
        other => other,
    })
}

fn why_nothing(tally: &Tally, is_folder: bool) -> String {
    if let Some((name, (problem, _))) = tally.groups.values().flat_map(|group| &group.examples).next() {
        return format!("{name}: {}", problem.message);
    }
    let reason = match tally.skipped.keys().next() {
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

/// What this run did not look at keeps its entries.
fn update(baseline: &mut Baseline, file: &Path, tally: &Tally, stopped_by: Option<Stop>, scope: &Scope) -> Result<()> {
    if matches!(stopped_by, Some(Stop::Interrupt | Stop::SiteDown)) || tally.pages == tally.failed {
        note("the baseline was left as it was, because the check did not finish");
        return Ok(());
    }
    let is_whole = stopped_by.is_none() && tally.groups.keys().all(|cause| cause.rule != SITEMAP_BROKEN);
    let checked: HashSet<&str> = tally.names.iter().map(String::as_str).collect();
    baseline.forget(|url| checked.contains(url.as_str()) || is_whole && scope.admits(url));
    for (cause, group) in &tally.groups {
        group.pages.iter().for_each(|&id| baseline.accept(cause, &tally.names[id as usize]));
    }
    baseline.write(file)?;
    note(&format!("the baseline is in {}", file.display()));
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
    note(&format!("{}. The report is in {}", reports::verdict(&outcome.summary), file.display()));
    Ok(())
}

fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{NOTE}note:{NOTE:#} {}", printable(text));
}

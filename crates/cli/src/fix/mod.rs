//! `urlmeta fix`: repair each page of a build folder, and say what was done and what is left.

mod changes;
mod report;

use std::io::{self, Write};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use url::Url;
use urlmeta_core::survey::BuildFolder;
use urlmeta_core::survey::build_folder::{self, Entry};
use urlmeta_model::text::printable;
use urlmeta_repair::{Build, Copies, ReasonToLeave, Repair, RepairSettings, Repaired, Role};
use urlmeta_report::collector::{Collector, FileTraits, Minimums, Traits};
use urlmeta_report::ignore::Ignore;
use urlmeta_report::paths::{Globs, Scope};
use urlmeta_rules::Rule;

use self::changes::Changes;
use crate::check::config;
use crate::fix_args::FixArgs;
use crate::{progress, signals, work_folders};

const MAX_PAGES: usize = 500_000;
/// More would only wait for the one thread that sums up, and each can hold a large page.
const MAX_THREADS: usize = 8;

/// What every page is repaired with.
struct Work {
    pages: Vec<(Url, PathBuf)>,
    build: Build,
    copies: Copies,
    settings: RepairSettings,
    ignores: Vec<Ignore>,
    is_stopped: Arc<AtomicBool>,
}

/// Returns the exit status.
pub fn run(program: clap::Command) -> Result<i32> {
    let (args, ignores) = config::load_for_fix(program)?;
    let folder = build_folder_of(&args)?;
    let _claim = args.write.then(|| urlmeta_repair::claim_folder(&folder.root));
    let is_stopped = stop_on_signal()?;
    let mut changes = Changes::default();
    let scope = Scope { include: Globs::new(&args.include)?, exclude: Globs::new(&args.exclude)? };
    let mut pages = list_pages(&folder, &scope, &is_stopped, &mut changes)?;
    let build = Build::new(&folder, &pages, build_folder::sitemaps(&folder));
    pages.retain(|(url, _)| scope.admits(url));
    ensure!(!pages.is_empty(), "--include and --exclude leave no page");

    let copies = Copies::new(folder.clone(), args.write);
    let fit_default = |path: &Path| {
        copies.default_image(path).map_err(|error| anyhow!("the default image {} {error}", path.display()))
    };
    let settings = RepairSettings {
        platforms: args.platform.clone(),
        default_image: args.default_image.as_deref().map(fit_default).transpose()?,
        writes: args.write,
    };
    let mut collector = Collector::new(folder.base.clone(), Minimums::default(), ignores.clone());
    let work = Work { pages, build, copies, settings, ignores, is_stopped };
    let bar = progress::bar(work.pages.len());
    work.repair_all(|path, repaired| {
        bar.inc(1);
        changes.add(path, &repaired);
        if let Some(page) = repaired.page {
            let twin = repaired.stale_twin.as_ref().and_then(|twin| twin.file_name());
            let file = FileTraits {
                answers_many_routes: repaired.role == Role::Shell,
                is_fallback: repaired.role == Role::Fallback,
                stale_twin: twin.map(|name| printable(&name.to_string_lossy())),
            };
            collector.add_page(page, Traits { file, ..Traits::default() });
        }
    });
    bar.finish_and_clear();
    match work.build.finish(args.write) {
        Ok(records) => changes.records = records,
        // The report would count pages that did not change.
        Err(error) => {
            anstream::eprintln!("error: {}", printable(&error.to_string()));
            return Ok(1);
        }
    }

    let is_finished = changes.pages_seen == work.pages.len();
    let text = report::render(&args, &folder, &changes, &work.copies, &collector.finish(), is_finished);
    // A reader that leaves early, as `| head` does, must not change the status.
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    let would_change = !args.write && changes.pages_changed > 0;
    Ok(i32::from(would_change || changes.failures() > 0 || !is_finished))
}

fn build_folder_of(args: &FixArgs) -> Result<BuildFolder> {
    let path =
        args.target.as_ref().context("name the folder that the site is built into, or set target in urlmeta.toml")?;
    ensure!(path.is_dir(), "{} is not a folder. Name the folder that the site is built into", path.display());
    let root = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    work_folders::refuse(path)?;
    let mut base = args
        .base_url
        .clone()
        .context("the tags need the site's public address: add --base-url with it, or set base-url in urlmeta.toml")?;
    base.set_path(&format!("{}/", base.path().trim_end_matches('/')));
    base.set_query(None);
    base.set_fragment(None);
    Ok(BuildFolder { root, base })
}

/// Stopping between pages leaves no temporary file behind.
fn stop_on_signal() -> io::Result<Arc<AtomicBool>> {
    let is_stopped = Arc::new(AtomicBool::new(false));
    let signal = signals::stop_signal()?;
    let flag = is_stopped.clone();
    tokio::spawn(async move {
        signal.await;
        flag.store(true, Ordering::Relaxed);
    });
    Ok(is_stopped)
}

/// Also those that are left out, as they too show how the site spells its addresses.
fn list_pages(
    folder: &BuildFolder,
    scope: &Scope,
    is_stopped: &AtomicBool,
    changes: &mut Changes,
) -> Result<Vec<(Url, PathBuf)>> {
    let mut pages = Vec::new();
    let mut admitted = 0;
    for entry in build_folder::entries(&folder.root, &folder.base) {
        ensure!(!is_stopped.load(Ordering::Relaxed), "stopped before any file was changed");
        match entry {
            Entry::Page { url, path } => {
                admitted += usize::from(scope.admits(&url));
                pages.push((url, path));
            }
            Entry::Unreadable { url, path, reason } if scope.admits(&url) => {
                changes.add_obstacle(&path, ReasonToLeave::Unreadable(reason));
            }
            _ => {}
        }
        ensure!(admitted <= MAX_PAGES, "the folder has over {MAX_PAGES} pages. Fix it in parts, with --include");
    }
    ensure!(
        !pages.is_empty(),
        "the folder holds no HTML page. Build the site first, and name the folder that it is built into"
    );
    Ok(pages)
}

impl Work {
    /// `take` gets the pages on this thread, in any order.
    fn repair_all(&self, mut take: impl FnMut(&Path, Repaired)) {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        let next = &AtomicUsize::new(0);
        let (sender, results) = mpsc::sync_channel(4 * threads);
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                scope.spawn(move || {
                    while !self.is_stopped.load(Ordering::Relaxed)
                        && let Some((url, path)) = self.pages.get(next.fetch_add(1, Ordering::Relaxed))
                        && sender.send((path, self.repair(url, path))).is_ok()
                    {}
                });
            }
            for (path, repaired) in results {
                take(path, repaired);
            }
        });
    }

    /// A panic costs this page alone.
    fn repair(&self, url: &Url, path: &Path) -> Repaired {
        let is_ignored = |rule: &&Rule| self.ignores.iter().any(|ignore| ignore.covers(rule, url.as_str()));
        let ignored = urlmeta_rules::registry::all().filter(is_ignored).collect();
        let repair = Repair { build: &self.build, copies: &self.copies, settings: &self.settings, url, path, ignored };
        catch_unwind(AssertUnwindSafe(|| repair.run()))
            .unwrap_or_else(|_| Repaired { obstacle: Some(ReasonToLeave::Unsettled), ..Repaired::default() })
    }
}

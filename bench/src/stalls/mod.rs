//! Hostile answers that need headers or side requests, tried on the release binary over loopback.

mod recipes;
pub mod streams;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use urlmeta_emulation::Server;
use urlmeta_testkit::{Reply, Site, send};

use self::recipes::{CRAWLED_PAGES, Job, Recipe};
use crate::process;
use crate::table::Target::AtMost;
use crate::table::{Table, Worst, millis, rounded};

const RUNS: usize = 5;
const BATCH: usize = 20;
const MAX_COST: f64 = 10.0;
/// The server's limit for one URL.
const FETCH_TIMEOUT_MS: u64 = 2000;
/// A run is given up after this long, and counts as having taken it.
const GIVE_UP: Duration = Duration::from_secs(4);
/// A run this slow is far beyond the target, and is not repeated.
const HOPELESS_MS: f64 = 1000.0;

/// The worst of each measure, over all recipes.
#[derive(Default)]
struct Worsts {
    cost: Worst,
    growth: Worst,
    megabytes: Worst,
    health_ms: Worst,
    other_caller_ms: Worst,
}

/// `chosen` holds parts of the recipes' names, and is empty for all of them.
pub async fn measure(chosen: &[String], table: &mut Table) -> Result<()> {
    let mut recipes = recipes::all();
    if !chosen.is_empty() {
        recipes.retain(|recipe| chosen.iter().any(|text| recipe.name.contains(text)));
        ensure!(!recipes.is_empty(), "no hostile site has such a name");
    }
    let mut ordinary_ms = HashMap::new();
    let mut worst = Worsts::default();
    for recipe in &recipes {
        let usual = match ordinary_ms.get(&recipe.job) {
            Some(&usual) => usual,
            None => time(&recipes::ordinary(recipe.job), 10).await.context("an ordinary page")?.ms,
        };
        ordinary_ms.insert(recipe.job, usual);
        try_recipe(recipe, usual, &mut worst).await.with_context(|| recipe.name.clone())?;
    }
    let count = recipes.len();
    table.worst(
        &format!("The worst of {count} hostile sites, against an ordinary page"),
        &worst.cost,
        "×",
        AtMost(MAX_COST),
    );
    table.worst("Their steepest growth at ten times the size", &worst.growth, "×", AtMost(12.0));
    table.worst("Their peak memory, in a batch of 20 or a check", &worst.megabytes, " MB", AtMost(128.0));
    table.worst("The slowest /health beside them", &worst.health_ms, " ms", AtMost(100.0));
    let limit = AtMost(1.1 * FETCH_TIMEOUT_MS as f64);
    table.worst("Another caller's longest wait, under a 2 s limit", &worst.other_caller_ms, " ms", limit);
    Ok(())
}

async fn try_recipe(recipe: &Recipe, ordinary_ms: f64, worst: &mut Worsts) -> Result<()> {
    let name = &recipe.name;
    let whole = time(recipe, 10).await?;
    let cost = whole.ms / ordinary_ms;
    worst.cost.note(name, cost);
    eprint!("{name:56} {:>6} ms {cost:6.1}× an ordinary page", rounded(whole.ms));
    if whole.ms > HOPELESS_MS {
        eprintln!(", too slow to try further");
        return Ok(());
    }
    let growth = whole.ms / time(recipe, 1).await?.ms;
    worst.growth.note(name, growth);
    eprint!(", {growth:4.1}× a tenth of it");

    let Some(options) = recipe.job.options() else {
        worst.megabytes.note(name, whole.megabytes);
        eprintln!(", {:3.0} MB", whole.megabytes);
        return Ok(());
    };
    let batch = run_batch(recipe, &options).await?;
    worst.megabytes.note(name, batch.megabytes);
    worst.health_ms.note(name, batch.health_ms);
    worst.other_caller_ms.note(name, batch.other_caller_ms);
    eprintln!(", {:3.0} MB, /health {:.0} ms", batch.megabytes, batch.health_ms);
    Ok(())
}

/// The quickest of several runs, and the most memory of any.
struct Timing {
    ms: f64,
    megabytes: f64,
}

/// Returns the site, and the paths that urlmeta must ask it for.
async fn start_site(recipe: &Recipe, tenths: usize) -> (Site, Vec<String>) {
    let site = Site::start().await;
    let mut paths = Vec::new();
    for (path, reply) in (recipe.build)(&site, tenths) {
        site.route(&path, reply);
        paths.push(path);
    }
    (site, paths)
}

async fn start_server() -> Server {
    let fetch_timeout = FETCH_TIMEOUT_MS.to_string();
    process::serve(process::cores(), &[("FETCH_HOST_CONCURRENCY", "20"), ("FETCH_TIMEOUT_MS", &fetch_timeout)]).await
}

async fn time(recipe: &Recipe, tenths: usize) -> Result<Timing> {
    let (site, paths) = start_site(recipe, tenths).await;
    let server = start_server().await;
    let mut timing = Timing { ms: f64::MAX, megabytes: 0.0 };
    for _ in 0..RUNS {
        let start = Instant::now();
        let run = async {
            match recipe.job.options() {
                Some(options) => inspect(&server, &site, &options, 1).await,
                None => check(&site, recipe.job).await,
            }
        };
        let outcome = timeout(GIVE_UP, run).await;
        timing.ms = timing.ms.min(millis(start.elapsed()));
        if let Ok(megabytes) = outcome {
            timing.megabytes = timing.megabytes.max(megabytes?);
        }
        if timing.ms > HOPELESS_MS {
            return Ok(timing);
        }
    }
    let seen = site.seen();
    for path in paths {
        ensure!(seen.iter().any(|request| request.target == path), "{path:.40} was never requested");
    }
    Ok(timing)
}

/// Asks for the home page `count` times in one request. Returns the server's peak megabytes.
async fn inspect(server: &Server, site: &Site, options: &Value, count: usize) -> Result<f64> {
    let mut urls = vec![site.url("/")];
    for number in 1..count {
        urls.push(site.url(&format!("/?{number}")));
    }
    let mut request = options.clone();
    request["urls"] = json!(urls);
    // A hostile page may well be refused, but each URL has its result.
    let answer = send(server.address, "POST /fetch-metadata", &[], &request.to_string()).await?;
    ensure!(answer.json["summary"]["requested"] == count, "the server answered {}", answer.json);
    process::peak_megabytes(server.process_id())
}

/// Runs `urlmeta check`. Returns its peak megabytes.
async fn check(site: &Site, job: Job) -> Result<f64> {
    let start = if job == Job::Crawl { "/" } else { "/sitemap.xml" };
    let max_pages = if job == Job::Crawl { CRAWLED_PAGES } else { 1 };
    // An empty folder, so that no urlmeta.toml is read.
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(process::urlmeta());
    command.current_dir(&folder).args(["check", &site.url(start), "--max-pages", &max_pages.to_string()]);
    let (status, megabytes) = process::run_watched(&mut command).await?;
    ensure!(matches!(status.code(), Some(0 | 1)), "urlmeta check ended with {status}");
    Ok(megabytes)
}

struct Batch {
    megabytes: f64,
    health_ms: f64,
    other_caller_ms: f64,
}

/// A batch on a fresh server, while two other clients keep asking for /health and for a small page.
async fn run_batch(recipe: &Recipe, options: &Value) -> Result<Batch> {
    let (site, _) = start_site(recipe, 10).await;
    let other_site = Site::serving(Reply::html("<title>Notes</title>")).await;
    let server = start_server().await;
    let health = Caller::start(server.address, "GET /health".into());
    let other = Caller::start(server.address, format!("GET /fetch-metadata?url={}", other_site.url("/")));
    // A crawler check takes one URL.
    let count = if recipe.job == Job::AsCrawlers { 1 } else { BATCH };
    let megabytes = inspect(&server, &site, options, count).await?;
    Ok(Batch { megabytes, health_ms: health.longest_ms().await?, other_caller_ms: other.longest_ms().await? })
}

/// A client that repeats one request. It has a task of its own, so that reading the batch's answer does not delay it.
struct Caller {
    stop: oneshot::Sender<()>,
    task: tokio::task::JoinHandle<Result<f64>>,
}

impl Caller {
    fn start(server: SocketAddr, line: String) -> Self {
        let (stop, mut stopped) = oneshot::channel();
        let task = tokio::spawn(async move {
            let mut longest = Duration::ZERO;
            loop {
                let start = Instant::now();
                let status = send(server, &line, &[], "").await?.status;
                ensure!(status == 200 || status == 503, "{line} got a {status}");
                longest = longest.max(start.elapsed());
                tokio::select! {
                    _ = &mut stopped => return Ok(millis(longest)),
                    () = sleep(Duration::from_millis(10)) => {}
                }
            }
        });
        Self { stop, task }
    }

    /// Stops it, once its last request is answered.
    async fn longest_ms(self) -> Result<f64> {
        drop(self.stop);
        self.task.await?
    }
}

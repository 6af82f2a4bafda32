//! `urlmeta check` on a large build folder.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;
use tokio::process::Command;
use urlmeta_testkit::files::png;

use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, median, rounded};
use crate::{articles, process};

const PAGE_BYTES: usize = 50_000;
const RUNS: usize = 3;

struct Cost {
    seconds: f64,
    busy_cores: f64,
    megabytes: f64,
}

pub async fn measure(table: &mut Table) -> Result<()> {
    let small = check(1000).await?;
    let large = check(10_000).await?;
    table.fact("Checking a folder of 10,000 pages of 50 KB", format!("{} s", rounded(large.seconds)));
    table.goal("Its time against 1,000 pages'", large.seconds / small.seconds, "×", AtMost(12.0));
    table.goal("Its peak memory", large.megabytes, " MB", AtMost(200.0));
    table.goal("Its use of the cores", 100.0 * large.busy_cores / process::cores() as f64, "%", AtLeast(80.0));
    Ok(())
}

async fn check(count: usize) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let site = folder.path().join("dist");
    let report = folder.path().join("report.json");
    fs::create_dir_all(site.join("cards"))?;
    for number in 0..count {
        fs::create_dir_all(site.join(format!("notes/{number}")))?;
        fs::write(site.join(format!("notes/{number}/index.html")), articles::article(number, PAGE_BYTES))?;
        fs::write(site.join(format!("cards/{}.png", number / 10)), png(1200, 630, 20_000))?;
    }
    let mut seconds = Vec::new();
    let mut busy_cores = Vec::new();
    let mut megabytes = 0.0_f64;
    for _ in 0..RUNS {
        let start = Instant::now();
        let cpu_before = process::children_cpu_seconds()?;
        let mut command = Command::new(process::urlmeta());
        command
            .arg("check")
            .arg(&site)
            .args(["--base-url", "https://example.com", "--offline", "--output"])
            .arg(&report);
        let (_, peak) = process::run_watched(&mut command).await?;
        megabytes = megabytes.max(peak);
        seconds.push(start.elapsed().as_secs_f64());
        busy_cores.push((process::children_cpu_seconds()? - cpu_before) / start.elapsed().as_secs_f64());
        let summary = &serde_json::from_slice::<Value>(&fs::read(&report)?)?["summary"];
        ensure!(summary["pages"] == count && summary["passed"] == true, "the check went wrong: {summary}");
    }
    Ok(Cost { seconds: median(seconds), busy_cores: median(busy_cores), megabytes })
}

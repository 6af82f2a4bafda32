//! `urlmeta fix` beside `urlmeta check`, on a large build folder in which every page needs repair.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use tokio::process::Command;

use crate::table::Target::AtMost;
use crate::table::{Table, median, rounded};
use crate::{articles, process};

const PAGES: usize = 10_000;
const PAGE_BYTES: usize = 50_000;
const RUNS: usize = 3;

pub async fn measure(table: &mut Table) -> Result<()> {
    let mut checks = Vec::new();
    let mut fixes = Vec::new();
    let mut megabytes = 0.0_f64;
    for _ in 0..RUNS {
        let folder = tempfile::tempdir()?;
        let site = folder.path();
        build(site)?;
        let (seconds, _, has_passed) = run(site, "check", &["--offline"]).await?;
        ensure!(!has_passed, "the folder needs no repair");
        checks.push(seconds);

        let photo = site.join("photo.jpg").to_string_lossy().into_owned();
        let (seconds, peak, has_passed) = run(site, "fix", &["--write", "--default-image", &photo]).await?;
        ensure!(has_passed && run(site, "check", &["--offline"]).await?.2, "the folder was not repaired");
        fixes.push(seconds);
        megabytes = megabytes.max(peak);
    }
    let seconds = median(fixes);
    table.fact("Fixing a folder of 10,000 pages of 50 KB", format!("{} s", rounded(seconds)));
    table.goal("Its time against checking them", seconds / median(checks), "×", AtMost(3.0));
    table.goal("Its peak memory", megabytes, " MB", AtMost(200.0));
    Ok(())
}

/// The pages have a title and nothing else for a card, so each needs its opening paragraph and a fitted default image.
fn build(site: &Path) -> Result<()> {
    let pixels: Vec<u8> = (0..4000 * 3000 * 3_usize).map(|at| (at * at / 1021) as u8).collect();
    image::save_buffer(site.join("photo.jpg"), &pixels, 4000, 3000, image::ColorType::Rgb8)?;
    for number in 0..PAGES {
        let page = articles::article(number, PAGE_BYTES);
        let bare = page.replace("\"og:", "\"xx:").replace("\"twitter:", "\"xx:").replace("\"description\"", "\"xx\"");
        fs::create_dir_all(site.join(format!("notes/{number}")))?;
        fs::write(site.join(format!("notes/{number}/index.html")), bare)?;
    }
    Ok(())
}

/// The seconds, the peak megabytes, and whether it succeeded.
async fn run(site: &Path, subcommand: &str, flags: &[&str]) -> Result<(f64, f64, bool)> {
    let start = Instant::now();
    let mut command = Command::new(process::urlmeta());
    command.arg(subcommand).arg(site).args(["--base-url", articles::ORIGIN]).args(flags);
    let (status, peak) = process::run_watched(&mut command).await?;
    Ok((start.elapsed().as_secs_f64(), peak, status.success()))
}

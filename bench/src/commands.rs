//! How fast the commands are that people run on saved pages: whole processes on one core, from start to exit.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask::shell::root;

use crate::pages::Page;
use crate::process;
use crate::table::Target::AtLeast;
use crate::table::{Table, median, rounded};

const ROUNDS: usize = 3;
/// A command is run again until it has taken this long in a round, as the clock counts hundredths of a second.
const MIN_CPU_SECONDS: f64 = 1.5;

pub fn measure(pages: &[Page], table: &mut Table) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut files: Vec<PathBuf> = Vec::new();
    for (number, page) in pages.iter().enumerate() {
        let file = folder.path().join(format!("{number}.html"));
        fs::write(&file, &page.body)?;
        files.push(file);
    }
    let mut ndjson = on_one_core(process::urlmeta());
    ndjson.arg("inspect").args(&files).args(["--offline", "--format", "ndjson"]);
    let mut text = on_one_core(process::urlmeta());
    text.arg("inspect").args(&files).arg("--offline");
    let mut check = on_one_core(process::urlmeta());
    check.arg("check").arg(folder.path()).args(["--offline", "--base-url", "https://example.com/"]);
    let mut peer = on_one_core("node");
    peer.arg(root().join("bench/peers/read-files.js")).args(&files);

    // A command that gave up early would look fast.
    let lines = run(&mut ndjson)?.stdout;
    let results: Vec<Value> = serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<_, _>>()?;
    let read = results.iter().filter(|result| result["ok"] == true).count();
    ensure!(read == pages.len(), "urlmeta inspect read {read} of {} pages", pages.len());

    let mut commands = [
        ("`urlmeta inspect FILE… --offline --format ndjson`", ndjson, Vec::new()),
        ("open-graph-scraper on the same files", peer, Vec::new()),
        ("`urlmeta inspect FILE… --offline`", text, Vec::new()),
        ("`urlmeta check FOLDER --offline`", check, Vec::new()),
    ];
    for _ in 0..ROUNDS {
        for (name, command, times) in &mut commands {
            times.push(cpu_ms(command).context(*name)? / pages.len() as f64);
        }
    }
    let [own_ms, peer_ms, ..] = commands.map(|(name, _, times)| {
        let ms = median(times);
        table.fact(name, format!("{} ms a page", rounded(ms)));
        ms
    });
    table.goal("The first command's speed against open-graph-scraper", peer_ms / own_ms, "×", AtLeast(55.0));
    Ok(())
}

fn on_one_core(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", "0"]).arg(program).stdin(Stdio::null());
    command
}

/// The processor time of one run, the kernel's share included.
fn cpu_ms(command: &mut Command) -> Result<f64> {
    let before = process::children_cpu_seconds()?;
    let mut runs = 0;
    loop {
        run(command)?;
        runs += 1;
        let seconds = process::children_cpu_seconds()? - before;
        if seconds >= MIN_CPU_SECONDS {
            return Ok(1000.0 * seconds / f64::from(runs));
        }
    }
}

fn run(command: &mut Command) -> Result<Output> {
    let output = command.output()?;
    // A check that finds faults exits with 1, after its report.
    let has_finished = matches!(output.status.code(), Some(0 | 1)) && !output.stdout.is_empty();
    ensure!(has_finished, "it failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output)
}

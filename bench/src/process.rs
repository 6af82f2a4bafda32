//! The release build of `urlmeta` as a process, and what Linux knows of it.

use std::fs;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::process::Command;
use urlmeta_emulation::{ALLOW_PRIVATE, Server};
use urlmeta_testkit::send;
use xtask::shell::target_dir;

/// The unit of the times in /proc, on every Linux.
const TICKS_PER_SECOND: f64 = 100.0;

pub fn urlmeta() -> PathBuf {
    target_dir().join("release/urlmeta")
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn hardware() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")).unwrap_or_default();
    format!("{} cores of {}", cores(), model.trim_start_matches([' ', '\t', ':']))
}

/// `urlmeta serve` on the first `cores` cores, with no rate limit to speak of.
pub async fn serve(cores: usize, variables: &[(&str, &str)]) -> Server {
    let variables = [&ALLOW_PRIVATE[..], &[("PORT", "{port}"), ("RATE_LIMIT_MAX", "1000000000")], variables].concat();
    Server::start("taskset", &["-c", &format!("0-{}", cores - 1), &urlmeta().to_string_lossy(), "serve"], &variables)
        .await
}

/// Sends a request's body, and fails unless every page was read.
pub async fn inspect(server: &Server, request: &Value) -> Result<()> {
    let mut answer = send(server.address, "POST /fetch-metadata", &[], &request.to_string()).await?;
    ensure!(answer.status == 200, "the server answered {}", answer.json);
    for result in serde_json::from_value::<Vec<Value>>(answer.json["results"].take())? {
        ensure!(result["ok"] == true, "a page was not read: {result}");
    }
    Ok(())
}

/// Runs a command to its end, silently. Returns its status, and its peak megabytes as last seen while it ran.
pub async fn run_watched(command: &mut Command) -> Result<(ExitStatus, f64)> {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn()?;
    let id = child.id().context("the process has ended")?;
    let mut megabytes = 0.0_f64;
    loop {
        if let Ok(status) = tokio::time::timeout(Duration::from_millis(2), child.wait()).await {
            return Ok((status?, megabytes));
        }
        megabytes = megabytes.max(peak_megabytes(id).unwrap_or_default());
    }
}

/// A process's own CPU time.
pub fn cpu_seconds(id: u32) -> Result<f64> {
    ticks(&id.to_string(), 11)
}

/// The CPU time of this process's children that have ended.
pub fn children_cpu_seconds() -> Result<f64> {
    ticks("self", 13)
}

pub fn peak_megabytes(id: u32) -> Result<f64> {
    megabytes(id, "VmHWM:")
}

pub fn resident_megabytes(id: u32) -> Result<f64> {
    megabytes(id, "VmRSS:")
}

pub fn descriptors(id: u32) -> Result<usize> {
    Ok(fs::read_dir(format!("/proc/{id}/fd"))?.count())
}

/// User and system time are neighbours; `first` counts from the field after the program's name.
fn ticks(process: &str, first: usize) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(first).take(2);
    Ok(fields.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn megabytes(id: u32, name: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{id}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix(name)).context("the process has ended")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

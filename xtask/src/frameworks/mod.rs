//! `cargo xtask frameworks`: builds starters with faults, pastes what urlmeta prints, and builds them again.

mod project;
mod starters;

use std::collections::BTreeSet;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::shell::{Run, cargo, command, target_dir};
use crate::tools;
use project::StarterFiles;
use starters::{Builder, Output, Starter};

const SITE: &str = "https://www.quaynotes.net";
/// One fault can hide another, as a missing image hides its missing size.
const MAX_BUILDS: usize = 5;
const NO_TELEMETRY: [&str; 4] =
    ["NEXT_TELEMETRY_DISABLED", "ASTRO_TELEMETRY_DISABLED", "NUXT_TELEMETRY_DISABLED", "GATSBY_TELEMETRY_DISABLED"];

#[derive(clap::Args)]
pub struct FrameworksArgs {
    /// Only the starters whose names begin with these, such as next or hugo
    names: Vec<String>,
    /// Try this urlmeta, and build none
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

pub fn run(args: &FrameworksArgs) -> Result<()> {
    let known: Vec<&str> = starters::ALL.iter().map(|starter| starter.name).collect();
    for name in &args.names {
        ensure!(known.iter().any(|known| known.starts_with(name)), "{name} is none of {}", known.join(", "));
    }
    let binary = match &args.binary {
        Some(file) => file.canonicalize().with_context(|| format!("cannot find {}", file.display()))?,
        None => {
            cargo("build --locked --package urlmeta").run()?;
            target_dir().join("debug/urlmeta")
        }
    };
    let is_wanted =
        |starter: &&Starter| args.names.is_empty() || args.names.iter().any(|name| starter.name.starts_with(name));
    let mut failed = Vec::new();
    for starter in starters::ALL.iter().filter(is_wanted) {
        if let Err(error) = prove(starter, &binary) {
            println!("{}: FAILED: {error:#}", starter.name);
            failed.push(starter.name);
        }
    }
    ensure!(failed.is_empty(), "the advice was not proved for {}", failed.join(", "));
    Ok(())
}

fn prove(starter: &Starter, binary: &Path) -> Result<()> {
    let site = Workplace::new(starter)?;
    let mut files = StarterFiles::parse(starter.files);
    let mut unseen: BTreeSet<&str> = starter.faults.iter().copied().collect();
    for _ in 0..MAX_BUILDS {
        files.write(site.folder.path())?;
        site.command(starter.build).read()?;
        let report = site.check(starter, binary)?;
        let findings = report["findings"].as_array().context("the report has no findings")?;
        let serious = findings.iter().filter(|finding| finding["impact"] != "cosmetic" || finding["docs"].is_string());
        let left: Vec<&Value> = serious.filter(|finding| !starter.leaves.contains(&text(finding, "rule"))).collect();
        let names: Vec<String> =
            left.iter().map(|found| format!("{} ({})", text(found, "rule"), text(found, "subject"))).collect();
        let found = if left.is_empty() { "nothing to do".to_owned() } else { names.join(", ") };
        println!("{}: score {}, {found}", starter.name, report["summary"]["meanPreviewScore"]);
        if left.is_empty() {
            ensure!(unseen.is_empty(), "no advice was given for {unseen:?}");
            return Ok(());
        }
        let before = files.clone();
        for finding in left.iter().filter(|finding| finding["docs"].is_string()) {
            unseen.remove(text(finding, "rule"));
            files.follow(text(finding, "fix"))?;
        }
        ensure!(files != before, "the advice changes nothing more: {}", text(left[0], "fix"));
    }
    bail!("findings are left after {MAX_BUILDS} builds")
}

fn text<'a>(finding: &'a Value, member: &str) -> &'a str {
    finding[member].as_str().unwrap_or_default()
}

/// A folder to build in, and the programs to build with.
struct Workplace {
    folder: tempfile::TempDir,
    path: std::ffi::OsString,
}

impl Workplace {
    fn new(starter: &Starter) -> Result<Self> {
        let mut parent = std::env::temp_dir();
        let programs = match starter.builder {
            Builder::Npm(packages) => {
                let node = tools::recent_node()?;
                // Node looks for packages in the folders above a project.
                parent = tools::npm_packages("starter", packages, node.as_ref())?;
                [parent.join("node_modules/.bin")].into_iter().chain(node).collect()
            }
            Builder::Pip(packages) => vec![tools::python_packages("starter", packages)?],
            Builder::Hugo => Vec::from_iter(tools::hugo()?.parent().filter(|it| it.is_absolute()).map(Path::to_owned)),
            Builder::System(program, packages) => tools::require(program, packages).map(|()| Vec::new())?,
        };
        let folder = tempfile::Builder::new().prefix("site").tempdir_in(parent)?;
        Ok(Self { folder, path: tools::path_with(programs)? })
    }

    fn command(&self, line: &str) -> Command {
        let (program, words) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = command(program, words);
        command.current_dir(&self.folder).env("PATH", &self.path).env("CI", "1");
        command.envs(NO_TELEMETRY.map(|name| (name, "1")));
        command
    }

    fn check(&self, starter: &Starter, binary: &Path) -> Result<Value> {
        let mut check = command(binary, "check --format json");
        let mut server = None;
        match starter.output {
            Output::Folder(folder) => check.args([folder, "--offline", "--base-url", SITE]),
            Output::Server(line) => {
                let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
                let started = self.command(line).arg(port.to_string()).stdout(Stdio::null()).spawn()?;
                server.insert(DevServer(started)).wait_on(port)?;
                check.args([&format!("http://127.0.0.1:{port}/"), "--allow-private"])
            }
        };
        // Findings make it fail, so only its report tells whether it ran.
        let output = check.current_dir(&self.folder).output()?;
        serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

struct DevServer(Child);

impl DevServer {
    fn wait_on(&mut self, port: u16) -> Result<()> {
        for _ in 0..600 {
            if TcpStream::connect(("127.0.0.1", port)).is_ok() {
                return Ok(());
            }
            ensure!(self.0.try_wait()?.is_none(), "the server stopped");
            std::thread::sleep(Duration::from_millis(100));
        }
        bail!("the server did not listen within a minute")
    }
}

impl Drop for DevServer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

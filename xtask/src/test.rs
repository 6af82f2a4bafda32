//! `cargo xtask test`: everything that CI checks, quickest first.

use anyhow::{Result, ensure};

use crate::aws::{self, Cloud};
use crate::shell::{Run, cargo, command};
use crate::{crates, generate, tools, web};

pub fn run() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !cargo(subcommand).arg("--version").works() {
            command("rustup", "component add").arg(component).run()?;
        }
    }
    cargo("fmt --all --check --").args(generate::page_rule_files()?).run()?;
    cargo("clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    web::npm_script("lint")?.run()?;
    command(tools::ruff()?, "check --no-cache xtask bench/platforms").run()?;
    let type_check = "--strict --follow-imports=skip --cache-dir=/dev/null bench/platforms";
    command(tools::synapse()?.join("mypy"), type_check).run()?;
    lint_workflows()?;
    web::build()?;
    aws::functions::build(&Cloud::offline()?, "x86_64")?;
    // The ignored tests are those that need the tools and builds above.
    web::cargo_with_site("test --locked --workspace --no-fail-fast -- --include-ignored")
        .env("HUGO", tools::hugo()?)
        .run()?;
    web::npm_script("test")?.run()?;
    invoke_in_containers()?;
    crates::check()
}

/// actionlint also holds `action.yml` to the workflow that uses it, and has shellcheck read each step's script.
fn lint_workflows() -> Result<()> {
    let linters = tools::workflow_linters()?;
    let shellcheck = linters.join("shellcheck");
    let workflows = [".github/workflows/test.yml", ".github/workflows/release.yml"];
    command(linters.join("actionlint"), "-shellcheck").arg(&shellcheck).args(workflows).run()?;
    command(shellcheck, "packaging/action/install.sh packaging/action/check.sh").run()
}

/// Runs the events that fetch nothing through `sam local invoke`.
fn invoke_in_containers() -> Result<()> {
    if !command("docker", "info").works() {
        eprintln!("Skipped `sam local invoke`: there is no Docker engine.");
        return Ok(());
    }
    for (function, event, expected) in
        [("HealthFunction", "health", "uptimeSeconds"), ("MetadataFunction", "refused-base64", "BLOCKED_HOST")]
    {
        let words =
            format!("local invoke {function} --event infra/events/{event}.json --env-vars infra/local-env.json");
        let answer = Cloud::offline()?.tool("sam", &words).read()?;
        ensure!(answer.contains(expected), "`sam {words}` answered {answer}");
    }
    Ok(())
}

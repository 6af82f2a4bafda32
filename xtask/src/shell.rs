//! Runs other programs, and says which one failed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    // Read at run time: the binary may have been built in another checkout that shares its target folder.
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).parent().map(Path::to_owned).unwrap_or_default()
}

pub fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// `words` is split at spaces; pass paths with `arg`.
pub fn command(program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    // Cargo sets these for xtask itself. Build scripts that watch them would otherwise rebuild on every switch.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(words: &str) -> Command {
    command(std::env::var_os("CARGO").unwrap_or("cargo".into()), words)
}

pub trait Run {
    /// Shows the command and its output.
    fn run(&mut self) -> Result<()>;
    /// Returns its standard output.
    fn read(&mut self) -> Result<String>;
    /// Whether it exists and succeeds, silently.
    fn works(&mut self) -> bool;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", shown(self));
        let status = self.status().with_context(|| format!("cannot start `{}`", shown(self)))?;
        ensure!(status.success(), "`{}` failed ({status})", shown(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot start `{}`", shown(self)))?;
        ensure!(
            output.status.success(),
            "`{}` failed: {}",
            shown(self),
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn works(&mut self) -> bool {
        self.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
    }
}

fn shown(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

pub fn has_rust_target(target: &str) -> bool {
    command("rustc", "--print target-libdir --target")
        .arg(target)
        .read()
        .is_ok_and(|folder| Path::new(&folder).exists())
}

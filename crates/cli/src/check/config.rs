//! urlmeta.toml. Its keys are turned into flags, so that a setting means the same and is checked the same in both places.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};
use toml::{Table, Value};

use super::Args;
use super::causes;
use super::paths::Globs;
use crate::files;

const DEFAULT_NAME: &str = "urlmeta.toml";
const FORMAT_VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const ONLY_FLAGS: [&str; 3] = ["config", "update_baseline", "help"];
/// These are relative to the file.
const PATHS: [&str; 3] = ["baseline", "output", "cacert"];

/// Findings that are not wanted.
pub struct Ignore {
    /// Empty for every rule.
    pub rules: Vec<String>,
    /// Empty for every page.
    pub paths: Globs,
}

/// The command line's settings, and the file's where it gives none.
pub fn load(program: Command) -> Result<(Args, Vec<Ignore>)> {
    let matches = program.clone().get_matches();
    let given = matches.subcommand_matches("check").context("the command is not check")?;
    let args = Args::from_arg_matches(given)?;
    let Some(path) = args.config.clone().or_else(|| Path::new(DEFAULT_NAME).exists().then(|| DEFAULT_NAME.into()))
    else {
        return Ok((args, Vec::new()));
    };
    merge(program, given, &path).with_context(|| format!("cannot use {}", path.display()))
}

fn merge(program: Command, given: &ArgMatches, path: &Path) -> Result<(Args, Vec<Ignore>)> {
    let text = files::read_text(path, MAX_BYTES)?;
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let line = text.bytes().take(error.span().unwrap_or_default().start).filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("line {line} is not valid TOML: {}", error.message())
    })?;
    let version = table.remove("version").unwrap_or(FORMAT_VERSION.into());
    ensure!(version == FORMAT_VERSION.into(), "this urlmeta reads version = {FORMAT_VERSION}, not {version}");
    let ignores = table.remove("ignore").map_or(Vec::new(), list).into_iter().map(ignore).collect::<Result<_>>()?;

    let check = program.find_subcommand("check").context("the command is not check")?;
    let settings = || check.get_arguments().filter(|arg| !ONLY_FLAGS.contains(&arg.get_id().as_str()));
    let mut words: Vec<OsString> = Vec::new();
    for (key, value) in table {
        let Some(arg) = settings().find(|arg| arg.get_id() == key.replace('-', "_").as_str()) else {
            let known: Vec<String> = settings().map(|arg| arg.get_id().as_str().replace('_', "-")).collect();
            bail!("there is no key \"{key}\". The keys are version, ignore, {}", known.join(", "));
        };
        let own = as_words(arg, value, path.parent().unwrap_or(Path::new("")))
            .with_context(|| format!("the key \"{key}\""))?;
        if let Err(error) = check.clone().no_binary_name(true).try_get_matches_from(&own) {
            bail!("the key \"{key}\": {}", reason(&error));
        }
        if given.value_source(arg.get_id().as_str()).is_none_or(|source| source == ValueSource::DefaultValue) {
            words.extend(own);
        }
    }
    // The program's only arguments before the subcommand's own are its name and "check".
    words.extend(std::env::args_os().skip(2));
    let matches =
        check.clone().no_binary_name(true).try_get_matches_from(words).map_err(|error| anyhow!(reason(&error)))?;
    Ok((Args::from_arg_matches(&matches)?, ignores))
}

fn as_words(arg: &Arg, value: Value, folder: &Path) -> Result<Vec<OsString>> {
    let flag = arg.get_long().map(|name| format!("--{name}"));
    if matches!(arg.get_action(), ArgAction::SetTrue) {
        let is_set = value.as_bool().context("it must be true or false")?;
        return Ok(flag.filter(|_| is_set).into_iter().map(OsString::from).collect());
    }
    let word = |value: Value| {
        let text = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            other => bail!("it cannot be a value of type {}", other.type_str()),
        };
        let is_path = PATHS.contains(&arg.get_id().as_str()) || flag.is_none() && folder.join(&text).exists();
        let mut word = OsString::from(flag.as_ref().map_or(String::new(), |flag| format!("{flag}=")));
        word.push(if is_path { folder.join(text) } else { text.into() });
        Ok(word)
    };
    list(value).into_iter().map(word).collect()
}

fn ignore(entry: Value) -> Result<Ignore> {
    let Value::Table(entry) = entry else { bail!("write each ignore as an [[ignore]] table with rules and paths") };
    let (mut rules, mut paths) = (Vec::new(), Vec::new());
    for (key, value) in entry {
        let texts = list(value).into_iter().map(|item| item.try_into::<String>()).collect::<Result<Vec<_>, _>>();
        let texts = texts.map_err(|_| anyhow!("the key \"{key}\" in [[ignore]] must be a list of strings"));
        match key.as_str() {
            "rules" | "rule" => rules.extend(texts?),
            "paths" | "path" => paths.extend(texts?),
            _ => bail!(
                "there is no key \"{key}\" in [[ignore]]. Its keys are rules and paths; other settings go above it"
            ),
        }
    }
    if let Some(unknown) = rules.iter().find(|rule| causes::find(rule).is_none()) {
        bail!("[[ignore]] names \"{unknown}\", which is no rule");
    }
    ensure!(!rules.is_empty() || !paths.is_empty(), "an [[ignore]] needs rules, paths or both");
    Ok(Ignore { rules, paths: Globs::new(&paths)? })
}

fn list(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        single => vec![single],
    }
}

/// clap's message without its usage hints.
fn reason(error: &clap::Error) -> String {
    let text = error.to_string();
    let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    first.split_whitespace().collect::<Vec<_>>().join(" ")
}

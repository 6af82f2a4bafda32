//! The flags that switch off a key of urlmeta.toml for one run: `--no-offline`, `--no-baseline` and so on.

use clap::{Arg, ArgAction, ArgMatches, Command};

/// Each is `no-` and a key.
pub const FLAGS: [&str; 27] = [
    "no-base-url",
    "no-offline",
    "no-include",
    "no-exclude",
    "no-max-pages",
    "no-ignore-robots",
    "no-as-crawlers",
    "no-platform",
    "no-fail-on",
    "no-min-preview-score",
    "no-min-score",
    "no-baseline",
    "no-format",
    "no-output",
    "no-show-cosmetic",
    "no-language",
    "no-user-agent",
    "no-header",
    "no-allow-private",
    "no-cacert",
    "no-proxy",
    "no-timeout-ms",
    "no-max-html-bytes",
    "no-max-redirects",
    "no-concurrency",
    "no-host-concurrency",
    "no-ignore",
];

/// The keys that are switched off.
#[derive(Default)]
pub struct Unset(pub Vec<&'static str>);

impl clap::Args for Unset {
    /// The help has one line for them all.
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|flag| Arg::new(flag).long(flag).action(ArgAction::SetTrue).hide(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Unset {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = FLAGS.into_iter().filter(|flag| matches.get_flag(flag));
        Ok(Self(given.filter_map(|flag| flag.strip_prefix("no-")).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

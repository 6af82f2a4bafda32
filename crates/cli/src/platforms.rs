//! The `--platform` flag.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use urlmeta_model::PlatformChoice;

pub fn parser() -> impl TypedValueParser<Value = PlatformChoice> {
    let names = PossibleValuesParser::new(PlatformChoice::ALL.iter().map(|choice| choice.as_str()));
    names.try_map(|name| PlatformChoice::from_name(&name.to_ascii_lowercase()).ok_or("there is no such platform"))
}

/// Whether the choice is of single platforms, and not of a whole group.
pub fn names_each(choices: &[PlatformChoice]) -> bool {
    let is_group = |choice: &PlatformChoice| matches!(choice, PlatformChoice::All | PlatformChoice::Default);
    !choices.is_empty() && !choices.iter().any(is_group)
}

//! The `--platform` flag.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use urlmeta_rules::platforms::{self, Platform};

pub fn parser() -> impl TypedValueParser<Value = &'static Platform> {
    let ids = PossibleValuesParser::new(platforms::ALL.iter().map(|platform| platform.id));
    ids.try_map(|id| platforms::by_id(&id.to_ascii_lowercase()).ok_or("there is no such platform"))
}

/// Choosing none means all.
pub fn is_chosen(chosen: &[&Platform], id: &str) -> bool {
    chosen.is_empty() || chosen.iter().any(|platform| platform.id == id)
}

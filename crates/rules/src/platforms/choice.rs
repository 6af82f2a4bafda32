//! Finds the platforms that a person or a result names.

use urlmeta_model::{PlatformChoice, Verdicts};

use super::definitions::{ALL, DEFAULT};
use super::spec::Platform;

pub fn by_id(id: &str) -> Option<&'static Platform> {
    ALL.iter().copied().find(|platform| platform.id == id)
}

/// The platforms that a person chose, each once and in the order that they are shown. Choosing none means the default ones.
pub fn chosen(choices: &[PlatformChoice]) -> Vec<&'static Platform> {
    let wants_default = choices.is_empty() || choices.contains(&PlatformChoice::Default);
    let is_chosen = |platform: &&Platform| {
        let is_named = choices.iter().any(|choice| *choice == PlatformChoice::All || choice.as_str() == platform.id);
        is_named || wants_default && DEFAULT.contains(platform)
    };
    ALL.iter().copied().filter(is_chosen).collect()
}

/// The choice that gave these verdicts.
pub fn choices_of(verdicts: Option<&Verdicts>) -> Vec<PlatformChoice> {
    verdicts.into_iter().flat_map(Verdicts::keys).filter_map(|id| PlatformChoice::from_name(id)).collect()
}

/// For serde's `with`.
pub(crate) mod by_id_in_json {
    use serde::de::{Deserialize, Deserializer, Error};

    use super::Platform;

    pub fn serialize<S: serde::Serializer>(platform: &Platform, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(platform.id)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Platform, D::Error> {
        super::by_id(&String::deserialize(deserializer)?).ok_or_else(|| Error::custom("no such platform"))
    }
}

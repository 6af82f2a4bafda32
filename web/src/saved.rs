//! What survives a reload. `public/theme.js` reads the theme from it too.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const STORAGE_KEY: &str = "urlmeta";
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    List,
    Grid,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub urls: Vec<String>,
    pub draft: String,
    /// `None` follows the system.
    pub theme: Option<Theme>,
    pub view: View,
}

impl Saved {
    /// Each member is read by itself, so that a broken one costs no other.
    pub fn from_json(text: &str) -> Self {
        let stored: Value = serde_json::from_str(text).unwrap_or_default();
        Self {
            urls: stored["urls"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(str::to_owned)
                .collect(),
            draft: stored["draft"].as_str().unwrap_or_default().to_owned(),
            theme: Theme::deserialize(&stored["theme"]).ok(),
            view: View::deserialize(&stored["view"]).unwrap_or_default(),
        }
    }

    /// With the members in which `new` differs from `old`.
    pub fn with_changes(self, old: &Self, new: Self) -> Self {
        Self {
            urls: if old.urls == new.urls { self.urls } else { new.urls },
            draft: if old.draft == new.draft { self.draft } else { new.draft },
            theme: if old.theme == new.theme { self.theme } else { new.theme },
            view: if old.view == new.view { self.view } else { new.view },
        }
    }

    pub fn to_json(&self) -> String {
        json!({"version": FORMAT_VERSION, "urls": self.urls, "draft": self.draft, "theme": self.theme, "view": self.view}).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole_and_is_what_is_written() {
        let text = r#"{"draft":"b.ex","theme":"dark","urls":["a.example"],"version":1,"view":"grid"}"#;
        let saved =
            Saved { urls: vec!["a.example".into()], draft: "b.ex".into(), theme: Some(Theme::Dark), view: View::Grid };
        assert_eq!((Saved::from_json(text), saved.to_json()), (saved.clone(), text.to_owned()));
    }

    #[test]
    fn a_broken_member_costs_no_other() {
        assert_eq!(Saved::from_json(r#"{"urls": [7, "a.example"], "theme": "sepia"}"#).urls, ["a.example"]);
        assert_eq!(Saved::from_json("{"), Saved::default());
    }
}

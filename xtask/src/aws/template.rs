//! Reads a CloudFormation template.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;

pub const API: &str = "template.yaml";
pub const SITE: &str = "infra/site.yaml";
pub const BUDGET: &str = "infra/budget.yaml";
pub const ALL: [&str; 3] = [API, SITE, BUDGET];

/// Parameters' values by their names.
pub(super) type ParameterValues = BTreeMap<String, String>;

/// A short form such as `!Ref Api` becomes `{"!Ref": "Api"}`.
pub fn read(path: &str) -> Result<Value> {
    let text =
        std::fs::read_to_string(crate::shell::root().join(path)).with_context(|| format!("cannot read {path}"))?;
    Ok(serde_json::to_value(yaml_serde::from_str::<yaml_serde::Value>(&text)?)?)
}

/// The parameters that a person may set: those with a default.
pub fn settable(path: &str) -> Result<Vec<(String, Value)>> {
    let parameters = read(path)?["Parameters"].as_object().cloned().unwrap_or_default();
    Ok(parameters.into_iter().filter(|(_, rules)| !rules["Default"].is_null()).collect())
}

/// A scalar as CloudFormation passes it on: `5` and `"5"` are the same.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

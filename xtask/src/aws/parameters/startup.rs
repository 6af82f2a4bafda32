//! Whether the functions would start with the API's parameters.

use anyhow::{Result, anyhow, ensure};
use serde_json::{Map, Value};
use urlmeta_api::Settings;

use crate::aws::functions::FUNCTIONS;
use crate::aws::template::{self, ParameterValues, text};

/// Lambda's limit on a function's variables, as JSON.
const MAX_VARIABLES_BYTES: usize = 4096;
/// Stands for a table's name or a secret, which only CloudFormation knows, and is about as long.
const GENERATED: &str = "generated-by-cloudformation-generated-by-cloudformation";
/// What the metadata function needs beside its two budgets: the program, the parsers and the answer.
const OTHER_MEMORY_MB: u64 = 96;

pub(super) fn check(values: &ParameterValues) -> Result<()> {
    let template = template::read(template::API)?;
    for function in FUNCTIONS {
        let sections = [&template["Globals"]["Function"], &template["Resources"][function]["Properties"]];
        let declared = sections.into_iter().filter_map(|section| section["Environment"]["Variables"].as_object());
        check_variables(&declared.flatten().map(|(name, value)| (name.clone(), value.clone())).collect(), values)?;
    }
    check_memory(values)
}

fn check_variables(declared: &Map<String, Value>, values: &ParameterValues) -> Result<()> {
    let variables: ParameterValues =
        declared.iter().map(|(name, value)| (name.clone(), resolve(value, values))).collect();
    if let Err(error) = Settings::from_lookup(|name| variables.get(name).cloned()) {
        return Err(anyhow!(with_parameter_names(&error.to_string(), declared)));
    }
    let bytes = serde_json::to_string(&variables)?.len();
    ensure!(
        bytes <= MAX_VARIABLES_BYTES,
        "a function's variables would take about {bytes} bytes, and Lambda allows {MAX_VARIABLES_BYTES}. \
         Shorten ApiKeys, AllowedOrigins or CloudflareIpRanges"
    );
    Ok(())
}

fn resolve(declared: &Value, values: &ParameterValues) -> String {
    if !declared.is_object() {
        return text(declared);
    }
    let parameter = declared["!Ref"].as_str().and_then(|name| values.get(name));
    parameter.cloned().unwrap_or_else(|| GENERATED.to_owned())
}

/// The settings' errors name variables, and the person typed parameters.
fn with_parameter_names(message: &str, declared: &Map<String, Value>) -> String {
    let words = message.split(' ').map(|word| {
        let parameter = declared.get(word).and_then(|value| value["!Ref"].as_str());
        parameter.unwrap_or(word)
    });
    words.collect::<Vec<_>>().join(" ")
}

fn check_memory(values: &ParameterValues) -> Result<()> {
    let number = |name: &str| values[name].parse::<u64>().map_err(|_| anyhow!("{name} must be a whole number"));
    let needed_mb = (number("MaxMemoryBytes")? + number("UnfurlCacheBytes")?).div_ceil(1 << 20) + OTHER_MEMORY_MB;
    ensure!(
        number("MemorySize")? >= needed_mb,
        "MemorySize must be at least {needed_mb} to hold MaxMemoryBytes, UnfurlCacheBytes and the program"
    );
    Ok(())
}

//! Refuses, before the build, the parameters that CloudFormation or a function would refuse after it.

mod constraints;
mod startup;
#[cfg(test)]
mod tests;
pub(super) mod throttles;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use super::template::{self, ParameterValues};

#[derive(Debug, Default)]
pub(super) struct ByStack {
    pub api: ParameterValues,
    pub site: ParameterValues,
}

/// Sorts `NAME=VALUE` entries by their template, and checks each value on its own.
pub(super) fn parse(entries: &[String]) -> Result<ByStack> {
    let api = BTreeMap::from_iter(template::settable(template::API)?);
    let site = BTreeMap::from_iter(template::settable(template::SITE)?);
    let mut given = ByStack::default();
    for entry in entries {
        let (name, value) = entry.split_once('=').with_context(|| format!("write {entry} as NAME=VALUE"))?;
        let (declaration, values) = match (api.get(name), site.get(name)) {
            (Some(declaration), _) => (declaration, &mut given.api),
            (_, Some(declaration)) => (declaration, &mut given.site),
            (None, None) => {
                let names: Vec<&str> = api.keys().chain(site.keys()).map(String::as_str).collect();
                bail!("there is no parameter {name}. These exist: {}", names.join(", "));
            }
        };
        constraints::check_value(name, value, declaration)?;
        values.insert(name.to_owned(), value.to_owned());
    }
    Ok(given)
}

/// Checks, together, the values that the stacks will have, and returns them.
pub(super) fn check(given: &ByStack, kept: &ByStack) -> Result<ByStack> {
    let api = merge(template::API, &given.api, &kept.api)?;
    let site = merge(template::SITE, &given.site, &kept.site)?;
    let checked = constraints::check_rules(template::API, &api)
        .and_then(|()| constraints::check_rules(template::SITE, &site))
        .and_then(|()| startup::check(&api));
    if !kept.api.is_empty() {
        checked.context("with the values that the last deploy left")?;
    } else {
        checked?;
    }
    Ok(ByStack { api, site })
}

fn merge(path: &str, given: &ParameterValues, kept: &ParameterValues) -> Result<ParameterValues> {
    let mut values = ParameterValues::new();
    for (name, declaration) in template::settable(path)? {
        let value = given.get(&name).or(kept.get(&name)).cloned();
        values.insert(name, value.unwrap_or_else(|| template::text(&declaration["Default"])));
    }
    Ok(values)
}

//! What a template asks of its parameters: each one's constraints, and the `Rules` between them.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use serde_json::Value;

use crate::aws::template::{self, ParameterValues, text};

/// An error never quotes the value, which may be a key that was pasted by mistake.
pub(super) fn check_value(name: &str, value: &str, declaration: &Value) -> Result<()> {
    if let Some(allowed) = declaration["AllowedValues"].as_array() {
        let allowed: Vec<String> = allowed.iter().map(text).collect();
        ensure!(allowed.iter().any(|choice| choice == value), "{name} must be one of {}", allowed.join(", "));
    }
    if let (Some(least), Some(most)) = (declaration["MinValue"].as_u64(), declaration["MaxValue"].as_u64()) {
        // Conditions compare numbers as text, where 00 is not 0.
        let number = value.parse().ok().filter(|number: &u64| number.to_string() == value);
        ensure!(
            number.is_some_and(|number| (least..=most).contains(&number)),
            "{name} must be a whole number from {least} to {most}"
        );
    }
    if let Some(most) = declaration["MaxLength"].as_u64() {
        ensure!(value.chars().count() as u64 <= most, "{name} must have at most {most} characters");
    }
    if let Some(pattern) = declaration["AllowedPattern"].as_str() {
        // CloudFormation matches the whole value.
        let matches = Regex::new(&format!("^(?:{pattern})$"))?.is_match(value);
        let expected = match declaration["ConstraintDescription"].as_str() {
            Some(description) => description.to_owned(),
            None => format!("must match {pattern}"),
        };
        ensure!(matches, "{name} {expected}");
    }
    Ok(())
}

pub(super) fn check_rules(path: &str, values: &ParameterValues) -> Result<()> {
    let template = template::read(path)?;
    for rule in template["Rules"].as_object().into_iter().flat_map(|rules| rules.values()) {
        if let Some(condition) = rule.get("RuleCondition")
            && !is_true(condition, values)?
        {
            continue;
        }
        for assertion in rule["Assertions"].as_array().into_iter().flatten() {
            ensure!(is_true(&assertion["Assert"], values)?, "{}", text(&assertion["AssertDescription"]));
        }
    }
    Ok(())
}

/// Knows the functions that the templates' rules use.
fn is_true(condition: &Value, values: &ParameterValues) -> Result<bool> {
    if let Some(inner) = condition.get("!Not") {
        return Ok(!is_true(&inner[0], values)?);
    }
    if let Some(sides) = condition.get("!Equals") {
        return Ok(operand(&sides[0], values)? == operand(&sides[1], values)?);
    }
    bail!("a template's rule has a function that xtask cannot evaluate: {condition}")
}

fn operand(operand: &Value, values: &ParameterValues) -> Result<String> {
    match operand["!Ref"].as_str() {
        Some(name) => values.get(name).cloned().with_context(|| format!("a rule names {name}, which nobody can set")),
        None => Ok(text(operand)),
    }
}

//! Writes the source of the wire enums `Rule` and `PlatformRule`.

use std::fmt::{Debug, Display};

use urlmeta_rules::{Rule, page_rules, platforms};

const HEAD: &str = "//! The ids of warnings and findings.
//!
//! `cargo xtask generate` writes this file from the registry in `urlmeta-rules`. Do not edit it.

use crate::open_enum::open_enum;
";

struct Variant {
    name: String,
    rule: &'static Rule,
}

pub fn source() -> String {
    let warnings = variants(urlmeta_model::Rule::ALL, page_rules::ALL);
    let findings = variants(urlmeta_model::PlatformRule::ALL, platforms::rules::ALL);
    [HEAD.to_owned(), declaration("Rule", "warning", &warnings), declaration("PlatformRule", "finding", &findings)]
        .join("\n")
}

/// Those that exist keep their names and places, which programs may rely on. New ones follow.
fn variants(existing: &[impl Debug + Display], rules: &[&'static Rule]) -> Vec<Variant> {
    let mut variants = Vec::new();
    for variant in existing {
        let Some(rule) = rules.iter().find(|rule| rule.id == variant.to_string()) else {
            panic!("{variant} has left the registry. If it was never released, delete its lines in rule_ids.rs");
        };
        variants.push(Variant { name: format!("{variant:?}"), rule });
    }
    for rule in rules {
        if !variants.iter().any(|variant| variant.rule == *rule) {
            variants.push(Variant { name: pascal_case(rule.id), rule });
        }
    }
    variants
}

fn pascal_case(id: &str) -> String {
    id.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn declaration(name: &str, noun: &str, variants: &[Variant]) -> String {
    let mut text =
        format!("open_enum! {{\n    /// The stable id of a {noun}. Later releases may add ids.\n    {name} {{\n");
    for Variant { name, rule } in variants {
        let title = rule.title_for("…");
        text += &format!("        /// {title}.\n        {name} = \"{}\",\n", rule.id);
    }
    text + "    }\n}\n"
}

#[test]
fn a_new_rule_follows_the_existing_ones() {
    let rules = [&page_rules::app_shell::RULE, &page_rules::jsonld_invalid::RULE];
    let variants = variants(&[urlmeta_model::Rule::JsonLdInvalid], &rules);
    let names: Vec<&str> = variants.iter().map(|variant| variant.name.as_str()).collect();
    assert_eq!(names, ["JsonLdInvalid", "AppShell"]);
}

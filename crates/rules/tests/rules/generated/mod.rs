//! Holds the files that are written from the registry to it. `cargo xtask generate` rewrites them.

mod frameworks;
mod platform_rules;
mod rule_ids;

use std::path::{Path, PathBuf};

use urlmeta_rules::{Rule, page_rules, platforms, site_rules};

fn path(name: &str) -> PathBuf {
    // Read at run time: the test may have been built in another checkout that shares its target folder.
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).join("../..").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn assert_file_is(name: &str, expected: &str) {
    if read(name) == expected {
        return;
    }
    let may_rewrite = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    assert!(may_rewrite, "{name} is stale: run `cargo xtask generate`");
    std::fs::write(path(name), expected).unwrap();
}

/// The page's one table of rules lists `rules`.
fn assert_table_is(name: &str, level_heading: &str, rules: &[&Rule]) {
    let mut table = format!("| Rule | {level_heading} | When |\n|---|---|---|\n");
    for rule in rules {
        table += &format!("| `{}` | {} | {} |\n", rule.id, rule.level, rule.when);
    }
    assert_has_table(name, "| Rule |", &table);
}

/// The text around the table is not generated.
fn assert_has_table(name: &str, first_heading: &str, table: &str) {
    let text = read(name);
    let start = text.find(first_heading).expect("the page has no such table");
    let length: usize =
        text[start..].split_inclusive('\n').take_while(|line| line.starts_with('|')).map(str::len).sum();
    assert_file_is(name, &format!("{}{table}{}", &text[..start], &text[start + length..]));
}

#[test]
fn the_wire_enums_are_up_to_date() {
    assert_file_is("crates/model/src/rule_ids.rs", &rule_ids::source());
}

#[test]
fn the_rule_tables_are_up_to_date() {
    let mut errors_first = page_rules::ALL.to_vec();
    errors_first.sort_by_key(|rule| rule.level);
    assert_table_is("docs/audit.md", "Level", &errors_first);
    assert_table_is("docs/platforms.md", "At worst", platforms::rules::ALL);
    assert_table_is("docs/check.md", "Level", site_rules::ALL);
}

#[test]
fn the_table_of_frameworks_is_up_to_date() {
    assert_has_table("docs/frameworks.md", "| Framework |", &frameworks::table());
}

#[test]
fn the_platforms_rules_are_up_to_date() {
    assert_file_is("docs/platform-rules.md", &platform_rules::page());
}

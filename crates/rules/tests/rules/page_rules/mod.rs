//! The page rules that need no request, each on both sides of its edge.

mod addresses;
mod structure;
mod text;

use urlmeta_model::text::meta_tag;
use urlmeta_model::{Options, Warning};
use urlmeta_rules::{Delivery, Evidence, Rule};

use crate::{document, result};

const PAGE_URL: &str = "https://www.example.com/notes/tides";
const TODAY: &str = "2024-05-14T09:30:00Z";

fn warnings(url: &str, html: &[u8], delivery: Delivery, evidence: Evidence) -> Vec<Warning> {
    result(document(url, html, delivery), evidence, &Options::default()).audit.warnings
}

fn message_in(warnings: Vec<Warning>, rule: &Rule) -> Option<String> {
    warnings.into_iter().find(|warning| warning.rule.as_str() == rule.id).map(|warning| warning.message)
}

fn message_at(url: &str, rule: &Rule, html: impl AsRef<[u8]>) -> Option<String> {
    let evidence = Evidence { now: TODAY.parse().unwrap(), ..Evidence::default() };
    message_in(warnings(url, html.as_ref(), Delivery::default(), evidence), rule)
}

/// What `rule` says of a page, if it fires.
fn message(rule: &Rule, html: impl AsRef<[u8]>) -> Option<String> {
    message_at(PAGE_URL, rule, html)
}

/// Holds that `rule` fires for each of `faulty` as the value of `key`, and names the tag, and for none of `sound`.
#[track_caller]
fn assert_edge(rule: &Rule, key: &str, faulty: &[&str], sound: &[&str]) {
    let said = |value: &str| message(rule, format!("<meta charset=utf-8>{}", meta_tag(key, value)));
    let missed: Vec<_> = faulty.iter().filter(|value| !said(value).is_some_and(|said| said.contains(key))).collect();
    let false_alarms: Vec<_> = sound.iter().filter(|value| said(value).is_some()).collect();
    assert!(missed.is_empty() && false_alarms.is_empty(), "missed {missed:#?}, false alarms {false_alarms:#?}");
}

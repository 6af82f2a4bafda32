//! How people are shown an item or a verdict of a result.

use urlmeta_model::{Finding, Impact, TodoItem, Verdict};

use crate::platforms::rules::{CRAWLER_UNCHECKED, IMAGE_UNCHECKED};

/// Whether people see it only on request. That urlmeta did not check something is always said.
pub fn is_folded(rule_id: &str, impact: Impact) -> bool {
    impact == Impact::Cosmetic && !is_unchecked(rule_id)
}

/// Whether a rule says only that urlmeta did not check something.
pub fn is_unchecked(rule_id: &str) -> bool {
    [&IMAGE_UNCHECKED, &CRAWLER_UNCHECKED].iter().any(|rule| rule.id == rule_id)
}

/// The word that people read beside an item.
pub fn label(rule_id: &str, impact: Impact) -> &'static str {
    if is_unchecked(rule_id) { "note" } else { impact.as_str() }
}

/// What is broken for no platform in particular, such as a placeholder, is on each one's card too.
pub fn spoils_every_card(item: &TodoItem) -> bool {
    item.platforms.is_empty() && item.impact == Impact::Broken
}

/// How a link fares on one platform, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Text may be cut.
    Fine,
    Unchecked,
    Flawed,
    Broken,
}

impl Standing {
    pub fn from_verdict(verdict: &Verdict) -> Self {
        verdict.findings.iter().map(Self::from_finding).max().unwrap_or(Self::Fine)
    }

    /// `items` are those of the page's to-do list.
    pub fn among(verdict: &Verdict, items: &[&TodoItem]) -> Self {
        let has_fault_of_page = items.iter().any(|item| spoils_every_card(item));
        Self::from_verdict(verdict).max(if has_fault_of_page { Self::Flawed } else { Self::Fine })
    }

    pub fn from_finding(finding: &Finding) -> Self {
        match finding.impact {
            Impact::Cosmetic if is_unchecked(finding.rule.as_str()) => Self::Unchecked,
            Impact::Cosmetic => Self::Fine,
            Impact::Broken => Self::Broken,
            _ => Self::Flawed,
        }
    }
}

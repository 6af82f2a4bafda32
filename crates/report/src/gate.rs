//! Decides which findings make a check fail.

use urlmeta_model::{Impact, Level};
use urlmeta_rules::site_rules::{LOW_PREVIEW_SCORE, LOW_SCORE, SITEMAP_BROKEN};
use urlmeta_rules::todo::BrokenRule;

use crate::baseline::Baseline;

pub struct Gate<'a> {
    /// Findings of this impact or worse do; with `None`, no impact does.
    pub fail_on: Option<Impact>,
    /// Those that it lists do not.
    pub baseline: Option<&'a Baseline>,
}

impl Gate<'_> {
    pub(crate) fn is_new_rule(&self, broken: &BrokenRule) -> bool {
        self.baseline.is_some_and(|baseline| baseline.predates(broken.rule))
    }

    /// `was_unseen` is for a fault that the checks which gated by level had no way to find.
    pub(crate) fn is_failed_by(&self, broken: &BrokenRule, was_unseen: bool) -> bool {
        if self.is_new_rule(broken) {
            return false;
        }
        // A minimum score is a gate of its own, and a broken sitemap hides pages from every gate.
        let always_fails = [&LOW_SCORE, &LOW_PREVIEW_SCORE, &SITEMAP_BROKEN].contains(&broken.rule);
        let passed_by_level = was_unseen || self.fail_on == Some(Impact::Broken) && broken.level != Level::Error;
        let is_spared = passed_by_level && self.baseline.is_some_and(Baseline::is_of_levels);
        always_fails || !is_spared && self.fail_on.is_some_and(|impact| broken.impact <= impact)
    }
}

//! Decides which findings make a check fail.

use urlmeta_model::Level;
use urlmeta_rules::site_rules::{LOW_PREVIEW_SCORE, LOW_SCORE, SITEMAP_BROKEN};
use urlmeta_rules::todo::BrokenRule;

use crate::baseline::Baseline;

pub struct Gate<'a> {
    /// Findings of this level or worse do; with `None`, no level does.
    pub fail_on: Option<Level>,
    /// Those that it lists do not.
    pub baseline: Option<&'a Baseline>,
}

impl Gate<'_> {
    pub(crate) fn is_new_rule(&self, broken: &BrokenRule) -> bool {
        self.baseline.is_some_and(|baseline| baseline.predates(broken.rule))
    }

    pub(crate) fn is_failed_by(&self, broken: &BrokenRule) -> bool {
        if self.is_new_rule(broken) {
            return false;
        }
        // A minimum score is a gate of its own, and a broken sitemap hides pages from every gate.
        let always_fails = [&LOW_SCORE, &LOW_PREVIEW_SCORE, &SITEMAP_BROKEN].contains(&broken.rule);
        always_fails || self.fail_on.is_some_and(|level| broken.level <= level)
    }
}

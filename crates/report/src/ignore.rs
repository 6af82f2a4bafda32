//! Findings that are not wanted.

use url::Url;
use urlmeta_rules::Rule;
use urlmeta_rules::page_rules::image_heavy;
use urlmeta_rules::platforms::rules::IMAGE_TOO_HEAVY;

use crate::paths::Globs;

/// One `[[ignore]]` of urlmeta.toml.
#[derive(Clone)]
pub struct Ignore {
    /// Empty for every rule.
    pub rules: Vec<&'static Rule>,
    /// Empty for every page.
    pub paths: Globs,
}

impl Ignore {
    pub fn covers(&self, rule: &Rule, page: &str) -> bool {
        self.covers_rule(rule) && (self.paths.is_empty() || Url::parse(page).is_ok_and(|url| self.paths.matches(&url)))
    }

    fn covers_rule(&self, rule: &Rule) -> bool {
        // The audit's rule is reported under the platforms' where both apply, so its name covers that too.
        let is_named_by_audit = *rule == IMAGE_TOO_HEAVY && self.rules.contains(&&image_heavy::RULE);
        self.rules.is_empty() || self.rules.contains(&rule) || is_named_by_audit
    }
}

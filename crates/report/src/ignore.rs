//! Findings that are not wanted.

use url::Url;
use urlmeta_rules::page_rules::image_heavy;
use urlmeta_rules::platforms::rules::{CRAWLER_REFUSED, CRAWLER_UNCHECKED, IMAGE_TOO_HEAVY};
use urlmeta_rules::{Rule, registry};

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
    /// The rule with this id, if a site check can find it. It makes no requests as the platforms' crawlers.
    pub fn rule_named(id: &str) -> Option<&'static Rule> {
        registry::by_id(id).filter(|rule| ![&CRAWLER_REFUSED, &CRAWLER_UNCHECKED].contains(rule))
    }

    pub fn covers(&self, rule: &Rule, page: &str) -> bool {
        self.covers_rule(rule) && (self.paths.is_empty() || Url::parse(page).is_ok_and(|url| self.paths.matches(&url)))
    }

    fn covers_rule(&self, rule: &Rule) -> bool {
        // The audit's rule is reported under the platforms' where both apply, so its name covers that too.
        let is_named_by_audit = *rule == IMAGE_TOO_HEAVY && self.rules.contains(&&image_heavy::RULE);
        self.rules.is_empty() || self.rules.contains(&rule) || is_named_by_audit
    }
}

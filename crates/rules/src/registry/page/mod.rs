//! The audit's rules, a file each.

mod facts;

use urlmeta_model::Warning;

pub(crate) use self::facts::Facts;
use super::{Rule, value_at_fault};

/// Says what is wrong if the rule fires.
type Check = fn(&Facts<'_>) -> Option<Fault>;

/// Declares each rule's module, and lists the rules in order.
macro_rules! page_rules {
    ($($module:ident,)+) => {
        $(pub mod $module;)+

        pub static ALL: &[&Rule] = &[$(&$module::RULE),+];

        // Apart from the statics, so that the web app can name a rule without linking its check.
        static CHECKS: &[(&Rule, Check)] = &[$((&$module::RULE, $module::check)),+];
    };
}

// Warnings of one level are reported in this order.
page_rules! {
    noindex,
    local_address,
    staging_address,
    slash_missing,
    placeholder_text,
    canonical_broken,
    canonical_elsewhere,
    canonical_redirects,
    jsonld_invalid,
    head_ends_early,
    tags_conflict,
    attribute_cut,
    text_garbled,
    markup_in_text,
    double_escaped,
    locale_format,
    date_unreadable,
    author_generic,
    meta_refresh,
    page_truncated,
    bot_challenge,
    app_shell,
    image_broken,
    image_incomplete,
    image_unchecked,
    image_relative,
    image_insecure,
    image_ratio,
    image_heavy,
    image_expires,
    image_unescaped,
    image_redirects,
    image_content_type,
    image_size_mismatch,
    slow_answer,
}

/// What a rule found on one page.
pub struct Fault {
    pub message: String,
    /// The address or text at fault. Empty where there is none.
    pub value: String,
    /// For this page. Without one, the rule's own applies.
    pub fix: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), value: String::new(), fix: None }
    }

    /// For an image, give the address that was requested: the to-do list tells images apart by it.
    pub fn with_value(self, value: &str) -> Self {
        Self { value: value_at_fault(value), ..self }
    }

    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub fn warning(&self, rule: &Rule) -> Warning {
        Warning { rule: urlmeta_model::Rule::from_id(rule.id), level: rule.level, message: self.message.clone() }
    }
}

/// Errors first.
pub(crate) fn faults(page: &Facts<'_>) -> Vec<(&'static Rule, Fault)> {
    let mut faults = Vec::new();
    for &(rule, check) in CHECKS {
        if let Some(fault) = check(page) {
            faults.push((rule, fault));
        }
    }
    faults.sort_by_key(|(rule, _)| rule.level);
    faults
}

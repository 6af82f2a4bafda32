//! The audit's rules, a file each.

use super::Rule;

/// Declares each rule's module, and lists the rules in order.
macro_rules! page_rules {
    ($($module:ident,)+) => {
        $(pub mod $module;)+

        pub static ALL: &[&Rule] = &[$(&$module::RULE),+];
    };
}

// Warnings of one level are reported in this order.
page_rules! {
    noindex,
    jsonld_invalid,
    double_escaped,
    date_unreadable,
    meta_refresh,
    page_truncated,
    bot_challenge,
    app_shell,
    image_broken,
    image_unchecked,
    image_relative,
    image_insecure,
    image_ratio,
    image_heavy,
}

//! An address on a developer's machine that was left in the tags.

use url::Url;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::hosts::{self, Leftover};

pub static RULE: Rule = Rule {
    id: "local-address",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "A local address is left in the tags",
    when: "An image or canonical address is on `localhost`, a private IP address, `.local`, `.test` or the like, and the page is not",
    fix: Some("Build the site with its production address."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let (tag, written) = page.leftover(Leftover::Local)?;
    let message = format!(
        "The address in {tag} is {}, which only a developer's machine can reach. Write the production address.",
        excerpt(written, 200)
    );
    Some(Fault::new(message).with_value(written))
}

/// Whether only a developer's machine can reach `url`, and `page` is not on that machine too.
pub fn is_local(url: &Url, page: &Url) -> bool {
    hosts::leftover(url, page) == Some(Leftover::Local)
}

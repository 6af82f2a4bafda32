//! A page that asks search engines not to index it.

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::{coverage, robots};

pub use crate::platforms::rules::NOINDEX as RULE;

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let place = place_of_noindex(page)?;
    let message = format!(
        "{place} tells search engines not to index the page, which holds its tag coverage to {}. Remove noindex if the page should be found.",
        coverage::NOINDEX_MAX
    );
    Some(Diagnostic::new(&RULE, message))
}

fn place_of_noindex(page: &Facts<'_>) -> Option<String> {
    let metas = &page.content().observations.robots;
    if let Some((name, _)) = metas.iter().find(|(_, content)| robots::forbids_indexing(content)) {
        return Some(format!("Its {name} meta tag"));
    }
    let is_in_header = page.document.delivery.robots_headers.iter().any(|value| robots::forbids_indexing(value));
    is_in_header.then(|| "Its X-Robots-Tag header".to_owned())
}

//! A page that asks search engines not to index it.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::{robots, score};

pub static RULE: Rule = Rule {
    id: "noindex",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "The page asks not to be indexed",
    when: "`noindex` or `none` in meta robots, meta googlebot or `X-Robots-Tag` (for all crawlers or Google's)",
    fix: Some("Remove noindex, or ignore this rule for the pages that mean it."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let place = place_of_noindex(page)?;
    let message = format!(
        "{place} tells search engines not to index the page, which holds its tag coverage to {}. Remove noindex if the page should be found.",
        score::NOINDEX_MAX
    );
    Some(Fault::new(message))
}

fn place_of_noindex(page: &Facts<'_>) -> Option<String> {
    let metas = &page.content().observations.robots;
    if let Some((name, _)) = metas.iter().find(|(_, content)| robots::forbids_indexing(content)) {
        return Some(format!("Its {name} meta tag"));
    }
    let is_in_header = page.document.delivery.robots_headers.iter().any(|value| robots::forbids_indexing(value));
    is_in_header.then(|| "Its X-Robots-Tag header".to_owned())
}

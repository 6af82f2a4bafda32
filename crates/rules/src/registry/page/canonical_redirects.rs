//! An og:url or canonical link that is not where the page ends up.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::canonical::{Answer, is_same_address};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "canonical-redirects",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "The page's own address, as its tags give it, redirects",
    when: "`og:url` or the canonical link redirects",
    fix: Some("Set og:url and the canonical link to the address that answers without a redirect."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    for claim in &page.claims {
        let Some(named) = claim.found(page.evidence) else { continue };
        if !matches!(named.answer, Answer::Page(_)) || is_same_address(named.url.as_str(), named.final_url.as_str()) {
            continue;
        }
        let advice =
            if named.other_card(page.document).is_some() { page.own_address() } else { "that address".to_owned() };
        let message = format!(
            "The address in {}, {}, redirects to {}, so crawlers may go in a circle or count shares apart. Write {advice}.",
            claim.tag,
            excerpt(claim.written, 200),
            excerpt(named.final_url.as_str(), 200)
        );
        return Some(Fault::new(message).with_value(claim.written));
    }
    None
}

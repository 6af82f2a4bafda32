//! An og:url or canonical link that is not where the page ends up.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::claims::{is_same_address, other_card};
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "canonical-redirects",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "The page's own address, as its tags give it, redirects",
    when: "`og:url` or the canonical link redirects",
    fix: Some("Set og:url and the canonical link to the address that answers without a redirect."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    for claim in &page.claims {
        let Some(named) = claim.found(page.evidence) else { continue };
        if named.document().is_none() || is_same_address(&named.url, &named.final_url) {
            continue;
        }
        let advice =
            if other_card(named, page.document).is_some() { page.own_address() } else { "that address".to_owned() };
        let message = format!(
            "The address in {}, {}, redirects to {}, so crawlers may go in a circle or count shares apart. Write {advice}.",
            claim.tag,
            excerpt(claim.written, 200),
            excerpt(named.final_url.as_str(), 200)
        );
        return Some(Diagnostic::new(&RULE, message).with_value(claim.written));
    }
    None
}

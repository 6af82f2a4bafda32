//! An og:url or canonical link that leads to no page.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::canonical::Answer;
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "canonical-broken",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "The page's own address, as its tags give it, does not work",
    when: "`og:url` is relative, or it or the canonical link is no web address or [does not load](#the-pages-own-address)",
    fix: Some("Set og:url and the canonical link to the page's own address, in full."),
    is_fixed_by_snippet: true,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    for claim in &page.claims {
        let fault = match (&claim.url, claim.found(page.evidence).map(|named| &named.answer)) {
            (Err(reason), _) => format!("is {reason}."),
            (_, Some(Answer::Broken(reason))) => format!("does not load. {reason}"),
            // Search engines accept a PDF as the original of a page.
            (_, Some(Answer::File)) if claim.is_og_url() => "is a file, not a page.".to_owned(),
            _ => continue,
        };
        let message = format!(
            "The address in {}, {}, {fault} Write {}.",
            claim.tag,
            excerpt(claim.written, 200),
            page.own_address()
        );
        return Some(Fault::new(message).with_value(claim.written));
    }
    None
}

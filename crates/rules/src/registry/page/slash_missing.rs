//! The site's address and a path, joined without the slash between them.

use urlmeta_extract::ValueKind;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::hosts;

pub static RULE: Rule = Rule {
    id: "slash-missing",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "The slash after the site's host is missing",
    when: "An image or canonical address runs on from the site's own host, as `https://example.comcard.png` does",
    fix: Some("Put a slash between the site's address and the path where the template joins them."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let own = page.url.as_ref()?;
    for declared in page.values(ValueKind::Image).chain(page.values(ValueKind::PageAddress)) {
        let Some(url) = page.declarations.address(&declared.value) else { continue };
        let Some(host) = hosts::run_on_host(&url, own) else { continue };
        if page.loaded_image(declared).is_some() {
            continue;
        }
        let message = format!(
            "The address in {} is {}, which has no slash after {host} and so names another host. Add the slash.",
            declared.tag,
            excerpt(&declared.value, 200)
        );
        return Some(Fault::new(message).with_value(url.as_str()));
    }
    None
}

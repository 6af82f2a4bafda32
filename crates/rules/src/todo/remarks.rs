//! What a to-do list says beside its items: what it does not cover, and what to do about an old card.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use urlmeta_model::{Gap, OldCard, Unchecked};

use crate::analysis::Analysis;
use crate::platforms::rules::IMAGE_UNCHECKED;
use crate::platforms::{self, Platform};
use crate::remedy::Goal;
use crate::signs::routes;
use crate::wording::all_of;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const OLD_CARD: &str = "Platforms keep a card for days. If you still see an old card, refresh it in the platform's debugger, or \
    share the address with a new query string. Give a changed picture a new address.";

pub fn unchecked(analysis: &Analysis) -> Vec<Unchecked> {
    let Analysis { document, evidence, diagnosis, .. } = analysis;
    let mut unchecked = Vec::new();
    let mut add = |what, message: &str| unchecked.push(Unchecked { what, message: message.to_owned() });
    if evidence.visits.is_empty() {
        add(
            Gap::Crawlers,
            "No request was made as the platforms' crawlers, which a site can turn away or answer differently.",
        );
    }
    if diagnosis.diagnostics.iter().any(|diagnostic| diagnostic.is(&IMAGE_UNCHECKED) && !diagnostic.is_moot) {
        add(Gap::Image, "An image was not checked, and is assumed to be usable.");
    }
    // A route that has tags of its own shows that the server tells routes apart.
    let may_serve_other_routes = document.is_shell() && routes::home_above(&document.content.url).is_none();
    if may_serve_other_routes && !diagnosis.diagnostics.iter().any(|diagnostic| diagnostic.needs(Goal::Prerender)) {
        add(
            Gap::Routes,
            "Scripts fill this page in, and its other routes were not seen: they may all show this card. Inspect one of them, \
            or list them in a sitemap and check the site.",
        );
    }
    let is_left_out = |platform: &&&Platform| !analysis.platforms.contains(platform);
    let others: Vec<&str> = platforms::ALL.iter().filter(is_left_out).map(|platform| platform.name).collect();
    if !others.is_empty() {
        add(Gap::Platforms, &format!("Not judged for {}.", all_of(&others)));
    }
    unchecked
}

pub fn old_card(analysis: &Analysis) -> Box<OldCard> {
    let document = &analysis.document;
    let shared = document.delivery.redirects.first().map_or(document.content.url.as_str(), |hop| &hop.url);
    let address = utf8_percent_encode(shared, ESCAPED).to_string();
    let debugger = |platform: &&Platform| Some((platform.id.to_owned(), format!("{}{address}", platform.debugger()?)));
    let on_web = analysis.platforms.iter().filter(|_| document.content.url.has_host());
    Box::new(OldCard { message: OLD_CARD.to_owned(), debuggers: on_web.filter_map(debugger).collect() })
}

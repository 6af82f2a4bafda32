//! Decides which page a platform gets to see: urlmeta's own, the one that its crawler was given, or the one that the
//! page names as its own.

use urlmeta_model::text::excerpt;

use super::card::Judge;
use super::diversion::diversion;
use super::files;
use super::obstacles::{self, Stop};
use super::preview::{Judged, Preview, Sight};
use crate::claims;
use crate::document::Document;
use crate::evidence::{Evidence, LinkedFile, Obstacle, Received, Resource, Visit};
use crate::platforms::Platform;

/// urlmeta's own request, which stands in where a crawler's was turned away in doubt.
#[derive(Clone, Copy)]
struct Own<'r, 'a> {
    judge: &'r Judge<'a>,
    evidence: &'a Evidence,
}

/// One platform's verdict on the page that `judge` has.
pub(crate) fn page<'a>(platform: &'static Platform, judge: &Judge<'a>, evidence: &'a Evidence) -> Judged {
    let own = Own { judge, evidence };
    match evidence.visits.iter().find(|visit| visit.platform == platform) {
        Some(visit) => visited(visit, Some(own)),
        None => verdict(platform, Some(judge), Some(own), in_robots_txt(platform, Some(judge), evidence)),
    }
}

/// Where urlmeta itself got no page.
pub(crate) fn visit_alone(visit: &Visit) -> Judged {
    visited(visit, None)
}

/// The tag that leads `platform` to another page's card, and that page.
pub(crate) fn named_page<'e>(
    platform: &Platform,
    judge: &Judge<'_>,
    evidence: &'e Evidence,
) -> Option<(&'static str, &'e Document)> {
    if evidence.pages.is_empty() {
        return None;
    }
    let document = judge.document();
    let (tag, named) = if platform.follows_og_url() {
        ("og:url", claims::claims(document).iter().find(|claim| claim.is_og_url())?.found(evidence)?)
    } else {
        ("its canonical link", evidence.page(&judge.followed_canonical(platform)?)?)
    };
    Some((tag, claims::other_card(named, document)?))
}

fn visited(visit: &Visit, own: Option<Own<'_, '_>>) -> Judged {
    let platform = visit.platform;
    let mut judged = match &visit.received {
        Received::Nothing => verdict(platform, own.map(|own| own.judge), own, stops_on_the_way(visit, None, own)),
        Received::File(file) => given_a_file(visit, file, own),
        Received::Page(document) => given_a_page(visit, document, own),
    };
    let was_turned_away = |obstacle: &Obstacle| {
        matches!(
            obstacle,
            Obstacle::Refused(_) | Obstacle::BotProtection | Obstacle::Failed(_) | Obstacle::Unchecked(_)
        )
    };
    let got_the_same = match (&visit.received, own) {
        (Received::Page(seen), Some(own)) => claims::has_same_card(seen, own.judge.document()),
        _ => false,
    };
    if !got_the_same && !visit.obstacles.iter().any(was_turned_away) {
        judged.preview.shown = Sight::Visited;
    }
    judged.preview.crawl = Some(visit.crawl.clone());
    judged
}

fn in_robots_txt(platform: &Platform, seen: Option<&Judge<'_>>, evidence: &Evidence) -> Vec<Stop> {
    if evidence.robots.is_empty() {
        return Vec::new();
    }
    let mut way_to_image = seen.map(|judge| judge.way_to_image(platform, evidence)).unwrap_or_default();
    // An image that is not there has another cure.
    if way_to_image.first().and_then(|url| evidence.image(url.as_str())).is_some_and(|image| image.is_broken()) {
        way_to_image.clear();
    }
    obstacles::in_robots_txt(platform, &way_to_image, evidence)
}

/// What urlmeta's own request met too is no refusal of the crawler, and is reported as the fault that it is.
fn stops_on_the_way(visit: &Visit, seen: Option<&Judge<'_>>, own: Option<Own<'_, '_>>) -> Vec<Stop> {
    let mut stops = in_robots_txt(visit.platform, seen, &visit.evidence);
    let is_challenged = own.is_some_and(|own| own.judge.document().is_bot_challenge());
    for obstacle in &visit.obstacles {
        if !(is_challenged && *obstacle == Obstacle::BotProtection) {
            stops.push((Resource::Page, obstacle.clone()));
        }
    }
    for image in &visit.evidence.images {
        let Some(obstacle) = &image.obstacle else { continue };
        let is_shared = own.and_then(|own| own.evidence.image(&image.probe.url)).is_some_and(|own| match obstacle {
            Obstacle::Robots(_) => false,
            Obstacle::Unchecked(_) => own.is_broken() || own.probe.unchecked.is_some(),
            _ => own.is_broken(),
        });
        if !is_shared {
            stops.push((Resource::Image, obstacle.clone()));
        }
    }
    stops
}

fn given_a_page(visit: &Visit, document: &Document, own: Option<Own<'_, '_>>) -> Judged {
    let platform = visit.platform;
    let mut evidence = Evidence { oembed: visit.evidence.oembed.clone(), ..Evidence::default() };
    evidence.images.extend(visit.evidence.images.iter().filter(|image| image.obstacle.is_none()).cloned());
    evidence.images.extend(own.iter().flat_map(|own| &own.evidence.images).cloned());
    let judge = Judge::new(document, &evidence);
    let mut stops = stops_on_the_way(visit, Some(&judge), own);
    let Some(diversion) = own.and_then(|own| diversion(own.judge.document(), document)) else {
        return verdict(platform, Some(&judge), own, stops);
    };
    // What became of the other page's image is beside the point.
    stops.retain(|(resource, _)| *resource == Resource::Page);
    let is_decisive = diversion.is_decisive(platform);
    stops.push((Resource::Page, diversion));
    if !is_decisive {
        return verdict(platform, own.map(|own| own.judge), own, stops);
    }
    // The card is the other page's, and so is what else is wrong with it.
    let diagnostics = obstacles::findings(platform, &stops).applied_to(Preview::bare_link(platform)).diagnostics;
    Judged { preview: judge.verdict(platform, &[]).preview, diagnostics }
}

/// A file is a diversion only where urlmeta itself got a page.
fn given_a_file(visit: &Visit, file: &LinkedFile, own: Option<Own<'_, '_>>) -> Judged {
    let platform = visit.platform;
    let mut stops = stops_on_the_way(visit, None, own);
    let Some(own) = own else { return files::file(platform, file, &stops) };
    let label = excerpt(file.media_type.as_deref().unwrap_or("no type"), 100);
    let diversion = Obstacle::Diverted(format!("was served a file ({label}) at {}", excerpt(file.url.as_str(), 200)));
    let seen = (!diversion.is_decisive(platform)).then_some(own.judge);
    stops.push((Resource::Page, diversion));
    verdict(platform, seen, None, stops)
}

/// On the page that was `seen`, unless the page that urlmeta got names another whose card the platform shows.
fn verdict(
    platform: &'static Platform,
    seen: Option<&Judge<'_>>,
    own: Option<Own<'_, '_>>,
    mut stops: Vec<Stop>,
) -> Judged {
    if let Some(own) = own
        && let Some((tag, other)) = named_page(platform, own.judge, own.evidence)
    {
        // What stops the crawler at this page's image is beside the point.
        stops.retain(|(resource, _)| *resource == Resource::Page);
        let mut judged = Judge::without_oembed(other, own.evidence).verdict(platform, &stops);
        let asked = other.delivery.redirects.first().map_or(other.content.url.as_str(), |hop| &hop.url);
        let note = format!("This is the verdict on {}, which the page names in {tag}.", excerpt(asked, 200));
        judged.preview.notes.insert(0, note);
        judged.preview.is_of_named_page = true;
        return judged;
    }
    match seen {
        Some(judge) => judge.verdict(platform, &stops),
        None => obstacles::findings(platform, &stops).applied_to(Preview::bare_link(platform)),
    }
}

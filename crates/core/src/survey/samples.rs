//! The crawler check of a survey. A fault that could depend on who asks is tried on one page of its kind, and what the
//! crawlers got there settles it for the others.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use url::Url;
use urlmeta_fetch::{Clock, FetchError, SharedAnswers, TrafficLimit};
use urlmeta_model::Impact;
use urlmeta_rules::platforms::Platform;
use urlmeta_rules::platforms::rules::{TAG_MISSING, TAGS_TOO_LATE};
use urlmeta_rules::{Analysis, Diagnostic, Document, Obstacle, Received, Rule, Visit};

use crate::crawlers::{self, HeldVisit};
use crate::pipeline::Pipeline;

/// Kinds of page that are tried. The faults of any further kind stand as urlmeta's own request found them.
const MAX_SAMPLES: usize = 20;

pub(super) struct Samples {
    /// By kind of page.
    known: SharedAnswers<Favours>,
    taken: AtomicUsize,
}

/// What a site does for some crawlers, and not for urlmeta.
#[derive(Clone, Default)]
struct Favours {
    /// They get the same tags, but in time, as from Next.js.
    tags_in_time: Vec<&'static Platform>,
    /// They get tags that urlmeta does not, as from a prerendering service.
    more_tags: Vec<&'static Platform>,
}

impl Default for Samples {
    fn default() -> Self {
        Self { known: SharedAnswers::new(|_| 0), taken: AtomicUsize::new(0) }
    }
}

impl Samples {
    /// The sample is treated as the others are, so that a report does not depend on which page came first.
    pub async fn settle(&self, own: &Pipeline, url: &Url, mut page: Analysis) -> Result<Analysis, FetchError> {
        let Some(kind) = kind(&page) else { return Ok(page) };
        let favours = self.known.get(&kind, Box::pin(self.take(own, url, &page))).await;
        if favours.tags_in_time.is_empty() && favours.more_tags.is_empty() {
            return Ok(page);
        }
        page.evidence.get_tags_in_time = favours.tags_in_time.iter().map(|platform| platform.id).collect();
        // Each page has tags of its own, so one crawler fetches them for all that are so favoured.
        let first = &favours.more_tags[..favours.more_tags.len().min(1)];
        let held = visit(own, first, url).await;
        if let Some((visit, _)) = held.first().filter(|(visit, _)| matches!(visit.received, Received::Page(_))) {
            let mut shared = visit.clone();
            shared.evidence.robots.clone_from(&page.evidence.robots);
            page.evidence.visits =
                favours.more_tags.iter().map(|&platform| Visit { platform, ..shared.clone() }).collect();
        }
        judge_again(own, page).await
    }

    async fn take(&self, own: &Pipeline, url: &Url, page: &Analysis) -> Favours {
        let mut favours = Favours::default();
        if self.taken.fetch_add(1, Ordering::Relaxed) >= MAX_SAMPLES {
            return favours;
        }
        let mut platforms = page.platforms.clone();
        platforms
            .retain(|&platform| page.document.is_shell() || doubts(page).any(|found| found.platform == Some(platform)));
        let Ok(visited) = with_visits(own, &platforms, url, page.clone()).await else { return favours };
        for visit in &visited.evidence.visits {
            let count = |page, rule: &Rule| {
                doubts(page).filter(|found| found.platform == Some(visit.platform) && found.is(rule)).count()
            };
            let Received::Page(got) = &visit.received else { continue };
            if urlmeta_rules::diversion(&page.document, got).is_some() {
                continue;
            }
            if count(&visited, &TAG_MISSING) < count(page, &TAG_MISSING) || prerendered(page, visit).is_some() {
                favours.more_tags.push(visit.platform);
            } else if count(page, &TAGS_TOO_LATE) > 0 && count(&visited, &TAGS_TOO_LATE) == 0 {
                favours.tags_in_time.push(visit.platform);
            }
        }
        favours
    }
}

/// Judges the page again, once these platforms' crawlers have asked for it.
pub(super) async fn with_visits(
    own: &Pipeline,
    platforms: &[&'static Platform],
    url: &Url,
    mut page: Analysis,
) -> Result<Analysis, FetchError> {
    let (visits, _rooms): (Vec<Visit>, Vec<_>) = visit(own, platforms, url).await.into_iter().unzip();
    page.evidence.visits = visits;
    judge_again(own, page).await
}

/// A shell that no crawler gets is not the site's page, so the rules across pages are to compare what they do get.
async fn judge_again(own: &Pipeline, mut page: Analysis) -> Result<Analysis, FetchError> {
    let visits = &page.evidence.visits;
    if visits.len() == page.platforms.len()
        && visits.iter().all(|visit| prerendered(&page, visit).is_some())
        && let Some(first) = visits.first()
        && let Some(document) = prerendered(&page, first)
    {
        let images = first.evidence.images.iter().filter(|image| image.obstacle.is_none());
        page.evidence.images = images.cloned().collect();
        page.document = document;
    }
    own.analyse_again(page, &clock(own)).await
}

/// The page that a crawler got with another card, where urlmeta got a shell.
fn prerendered(page: &Analysis, visit: &Visit) -> Option<Arc<Document>> {
    let Received::Page(got) = &visit.received else { return None };
    let (own, seen) = (&page.document.content.metadata, &got.content.metadata);
    let has_other_card = own.title != seen.title || own.description != seen.description || own.image != seen.image;
    let is_same_page = || urlmeta_rules::diversion(&page.document, got).is_none();
    (page.document.is_shell() && has_other_card && is_same_page()).then(|| got.clone())
}

async fn visit(own: &Pipeline, platforms: &[&'static Platform], url: &Url) -> Vec<HeldVisit> {
    let mut limited = own.clone();
    limited.client = own.client.through(TrafficLimit::new(own.client.fetcher.clone()));
    let mut visits = Box::pin(crawlers::visit(&limited, platforms, url, &clock(own))).await;
    for (visit, _) in &mut visits {
        // It may be urlmeta that robots.txt keeps from the image. What it says to the crawler is evidence of its own.
        visit.evidence.images.retain(|image| !matches!(image.obstacle, Some(Obstacle::Robots(_))));
    }
    visits
}

/// The platforms' faults that could depend on who asks.
fn doubts(page: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    let is_about_tags = |found: &&Diagnostic| found.is(&TAGS_TOO_LATE) || found.is(&TAG_MISSING);
    page.diagnosis.diagnostics.iter().filter(is_about_tags).filter(|found| found.impact() != Impact::Cosmetic)
}

/// The same for pages that a site is likely to treat alike. `None` where nothing is in doubt.
fn kind(page: &Analysis) -> Option<String> {
    let name = |found: &Diagnostic| Some((found.platform?.id, found.rule.id, found.subject.to_string()));
    let faults: BTreeSet<_> = doubts(page).filter_map(name).collect();
    if faults.is_empty() && !page.document.is_shell() || page.is_redirect_stub() {
        return None;
    }
    let document = &page.document;
    let has_tags_in_body = document.content.tags.iter().any(|tag| !tag.in_head && tag.key.starts_with("og:"));
    let origin = document.content.url.origin();
    Some(format!("{:?}", (origin, document.is_shell(), document.is_bot_challenge(), has_tags_in_body, faults)))
}

fn clock(own: &Pipeline) -> Clock {
    Clock::start(own.network.config.fetch_timeout, None)
}

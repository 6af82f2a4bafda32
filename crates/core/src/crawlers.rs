//! Requests a page, its image and robots.txt the way that each platform's crawler does.

use std::time::Duration;

use futures_util::future::join_all;
use http::HeaderMap;
use http::header::{RANGE, USER_AGENT};
use serde_json::Value;
use url::Url;
use urlmeta_model::{Crawl, Details, ErrorCode, PRODUCT, Verdicts};
use urlmeta_rules::platforms::{self, Obstacle, Platform, Resource};

use crate::examine;
use crate::net::{Agent, Document, Halt, OnceMap, ProbeFault, RobotsFiles, Visit};
use urlmeta_extract::Depth;

/// What one crawler got.
pub(crate) struct Replay {
    platform: &'static Platform,
    crawl: Crawl,
    details: Option<Details>,
    obstacles: Vec<(Resource, Obstacle)>,
}

/// What is requested once for all the crawlers.
#[derive(Default)]
struct Shared {
    robots: RobotsFiles,
    oembeds: OnceMap<Option<Value>>,
}

pub(crate) async fn replay(url: &Url, visit: &Visit<'_>) -> Vec<Replay> {
    let mut options = visit.options.clone();
    options.allow_partial = true;
    let (shared, visit) = (Shared::default(), Visit { options: &options, ..visit.clone() });
    let mut replays: Vec<Replay> = platforms::ALL.iter().map(|platform| Replay::new(platform)).collect();
    let mut runs = Vec::new();
    for replay in &mut replays {
        runs.push(replay.run(url, &visit, &shared));
    }
    join_all(runs).await;
    replays
}

/// `own` is what urlmeta's own request showed. It stands in where a crawler's was turned away in doubt.
pub(crate) fn verdicts(replays: Vec<Replay>, own: Option<&Details>) -> Verdicts {
    let verdict = |mut replay: Replay| {
        if let Some((details, own)) = replay.details.as_mut().zip(own) {
            details.probes.extend(own.probes.iter().cloned());
        }
        let mut verdict = platforms::judge(replay.platform, replay.details.as_ref().or(own), &replay.obstacles);
        verdict.crawl = Some(replay.crawl);
        (replay.platform.id.to_owned(), verdict)
    };
    replays.into_iter().map(verdict).collect()
}

impl Replay {
    fn new(platform: &'static Platform) -> Self {
        let crawl = Crawl {
            user_agent: format!("{} {PRODUCT}/{}", platform.crawler.user_agent.0, env!("CARGO_PKG_VERSION")),
            range: platform.crawler.range.map(|(last, _)| format!("bytes=0-{last}")),
            ..Crawl::default()
        };
        Self { platform, crawl, details: None, obstacles: Vec::new() }
    }

    async fn run(&mut self, url: &Url, own: &Visit<'_>, shared: &Shared) {
        let robots = self.platform.crawler.robots_token.map(|(token, _)| (&shared.robots, token));
        let visit = Visit { agent: Some(self.agent(own, None)), robots, ..own.clone() };
        let Some(document) = self.page(url, &visit).await else { return };
        let Ok(parsed) = examine::parse(document, Depth::Details).await else { return };
        if parsed.is_bot_challenge() {
            return self.obstacles.push((Resource::Page, Obstacle::BotProtection));
        }
        let mut listing = parsed.content;
        let reads_oembed = self.platform.reads_oembed();
        if let Some(url) = listing.oembed_url.filter(|_| reads_oembed) {
            listing.details.oembed = shared.oembeds.get(url.as_str(), own.oembed(&url)).await;
        }
        let image = platforms::Judge::new(&listing.details).image_url(self.platform);
        if let Some(image) = image.filter(|_| visit.options.probe_image) {
            listing.details.probes.extend(self.image(&image, visit).await);
        }
        self.details = Some(listing.details);
    }

    async fn page(&mut self, url: &Url, whole: &Visit<'_>) -> Option<Document> {
        let mut visit = Visit { agent: Some(self.agent(whole, self.crawl.range.as_deref())), ..whole.clone() };
        let mut is_ranged = self.crawl.range.is_some();
        loop {
            match visit.page(url).await {
                Ok(document) => {
                    self.crawl.status.get_or_insert(document.status);
                    if !is_ranged || !document.is_a_part() {
                        return Some(document);
                    }
                    // No source says that a crawler stops at its range, and the tags beyond it are worth a warning.
                    (visit.agent, is_ranged) = (whole.agent.clone(), false);
                }
                Err(halt) => {
                    self.crawl.status = halt.status();
                    self.meet(Resource::Page, halt, &mut visit)?;
                }
            }
        }
    }

    async fn image(&mut self, url: &Url, mut visit: Visit<'_>) -> Option<urlmeta_model::Probe> {
        loop {
            let probe = visit.image(url).await;
            self.crawl.image_status = probe.info.status;
            match &probe.fault {
                Some(ProbeFault::Halted(halt)) if !is_broken_for_all(halt) => {
                    self.meet(Resource::Image, halt.clone(), &mut visit)?
                }
                _ => return Some(probe.shown(url.as_str())),
            }
        }
    }

    /// Notes an obstacle. Returns `Some` where the crawler may go on regardless, with `visit` changed to do so.
    fn meet(&mut self, resource: Resource, halt: Halt, visit: &mut Visit<'_>) -> Option<()> {
        let own_limit = visit.network.config.max_redirects;
        let obstacle = match halt {
            Halt::Robots(reason) => Obstacle::Robots(reason.to_string()),
            Halt::Refused { is_challenge: true, .. } => Obstacle::BotProtection,
            Halt::Refused { error, .. } => Obstacle::Refused(error.status.unwrap_or_default()),
            Halt::OutOfTime => Obstacle::Unchecked("The time ran out first.".into()),
            other => {
                let error = other.into_error(Duration::ZERO);
                match error.code {
                    ErrorCode::TooManyRedirects
                        if self.platform.redirect_limit().is_some_and(|(most, _)| most <= own_limit) =>
                    {
                        Obstacle::Redirects
                    }
                    ErrorCode::TooManyRedirects | ErrorCode::Timeout | ErrorCode::ResponseTooLarge => {
                        Obstacle::Unchecked(error.message)
                    }
                    _ => Obstacle::Failed(error.message),
                }
            }
        };
        let goes_on = matches!(obstacle, Obstacle::Robots(_)) && !obstacle.is_decisive(self.platform);
        self.obstacles.push((resource, obstacle));
        visit.robots.take().filter(|_| goes_on).map(drop)
    }

    fn agent(&self, visit: &Visit<'_>, range: Option<&str>) -> Agent {
        let named = [(USER_AGENT, Some(self.crawl.user_agent.as_str())), (RANGE, range)];
        let headers: HeaderMap =
            named.into_iter().filter_map(|(name, value)| Some((name, value?.parse().ok()?))).collect();
        let own_limit = visit.network.config.max_redirects;
        Agent {
            headers,
            max_redirects: self.platform.redirect_limit().map_or(own_limit, |(most, _)| most.min(own_limit)),
        }
    }
}

/// An image that is not there is no refusal of one crawler.
fn is_broken_for_all(halt: &Halt) -> bool {
    match halt {
        Halt::Failed(error) => {
            !matches!(error.code, ErrorCode::NetworkError | ErrorCode::Timeout | ErrorCode::TooManyRedirects)
        }
        other => matches!(other.status(), Some(404 | 410)),
    }
}

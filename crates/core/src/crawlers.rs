//! Schedules the pipeline once for each platform, with the requests that its crawler would make.

use std::sync::Arc;

use futures_util::future::join_all;
use http::HeaderValue;
use http::header::{RANGE, USER_AGENT};
use url::Url;
use urlmeta_fetch::{Clock, Failed, FetchError, ObeyingRobots, Response, RobotsAnswer, RobotsFiles};
use urlmeta_model::text::excerpt;
use urlmeta_model::{Crawl, Details, PRODUCT, Redirect, UrlError, Verdict, Verdicts};
use urlmeta_rules::platforms::{self, LinkedFile, Obstacle, Platform, Resource};
use urlmeta_rules::{Document, Evidence, canonical};

use crate::pipeline::{self, File, Loaded, Pipeline, REPORT_BYTES};

/// What one crawler got.
pub(crate) struct Visit {
    platform: &'static Platform,
    crawl: Crawl,
    answer: Answer,
    obstacles: Vec<(Resource, Obstacle)>,
}

enum Answer {
    Nothing,
    Page(Box<Loaded>, Box<Evidence>),
    File(Box<File>),
}

/// What urlmeta's own request showed.
struct OwnPage {
    document: Arc<Document>,
    details: Details,
    evidence: Evidence,
}

struct Crawler {
    /// urlmeta's own limit.
    max_redirects: usize,
    pipeline: Pipeline,
    robots: Arc<RobotsFiles>,
    clock: Clock,
    visit: Visit,
}

pub(crate) async fn visit_all(own: &Pipeline, url: &Url, clock: &Clock) -> Vec<Visit> {
    let robots = Arc::new(RobotsFiles::new(own.client.clone(), own.network.workers.clone()));
    let mut visits = Vec::new();
    for &platform in own.platforms.iter() {
        visits.push(Crawler::new(platform, own, robots.clone(), clock.restarted()).run(url));
    }
    join_all(visits).await
}

/// `own` is what urlmeta's own request showed. It stands in where a crawler's was turned away in doubt.
pub(crate) async fn verdicts(
    pipeline: &Pipeline,
    visits: Vec<Visit>,
    own: Option<(&Loaded, &Evidence)>,
    clock: &Clock,
) -> Result<Verdicts, FetchError> {
    let own = own.map(|(page, evidence)| (page.document.clone(), evidence.clone()));
    let job = move || {
        let own = own.map(|(document, evidence)| OwnPage {
            details: urlmeta_rules::details_with(&document, &evidence),
            document,
            evidence,
        });
        let mut verdicts = Verdicts::new();
        for visit in visits {
            verdicts.insert(visit.platform.id.to_owned(), visit.into_verdict(own.as_ref()));
        }
        verdicts
    };
    pipeline.network.workers.run(4 * REPORT_BYTES, &clock.resumed(), job).await
}

/// The verdicts on a link that urlmeta's own request found to lead to a file.
pub(crate) fn verdicts_on_file(pipeline: &Pipeline, failed: &Failed) -> Option<Verdicts> {
    let FetchError::NotHtml(media_type) = &failed.error else { return None };
    let file = File { url: failed.url.clone(), redirects: failed.redirects.clone(), media_type: media_type.clone() };
    let verdict = |platform: &&Platform| (platform.id.to_owned(), judge_file(platform, &file, None, Vec::new()));
    Some(pipeline.platforms.iter().map(verdict).collect())
}

impl Visit {
    fn into_verdict(self, own: Option<&OwnPage>) -> Verdict {
        let Self { platform, crawl, answer, mut obstacles } = self;
        let own_details = own.map(|own| &own.details);
        let elsewhere = |obstacles: &[(Resource, Obstacle)]| {
            own.and_then(|own| canonical::verdict_elsewhere(platform, &own.document, &own.evidence, obstacles))
        };
        let mut verdict = match answer {
            Answer::Nothing => {
                elsewhere(&obstacles).unwrap_or_else(|| platforms::judge(platform, own_details, &obstacles))
            }
            Answer::File(file) => judge_file(platform, &file, own_details, obstacles),
            Answer::Page(page, evidence) => {
                let mut details = urlmeta_rules::details_with(&page.document, &evidence);
                details.probes.extend(own_details.iter().flat_map(|own| own.probes.iter().cloned()));
                let mut judged = Some(&details);
                if let Some(diversion) = own.and_then(|own| platforms::diversion(&own.document, &page.document)) {
                    // What became of the other page's image is beside the point.
                    obstacles.retain(|(resource, _)| *resource == Resource::Page);
                    if !diversion.is_decisive(platform) {
                        judged = own_details;
                    }
                    obstacles.push((Resource::Page, diversion));
                }
                elsewhere(&obstacles).unwrap_or_else(|| platforms::judge(platform, judged, &obstacles))
            }
        };
        verdict.crawl = Some(crawl);
        verdict
    }
}

/// A file is a diversion only where urlmeta itself got a page.
fn judge_file(
    platform: &Platform,
    file: &File,
    own: Option<&Details>,
    mut obstacles: Vec<(Resource, Obstacle)>,
) -> Verdict {
    let media_type = file.media_type.as_deref();
    if own.is_none() {
        let first_hop = file.redirects.first().and_then(|hop| hop.url.parse().ok());
        let file = LinkedFile { shared: first_hop.as_ref().unwrap_or(&file.url), url: &file.url, media_type };
        return platforms::judge_file(platform, &file, &obstacles);
    }
    let label = excerpt(media_type.unwrap_or("no type"), 100);
    let diversion = Obstacle::Diverted(format!("was served a file ({label}) at {}", excerpt(file.url.as_str(), 200)));
    let judged = if diversion.is_decisive(platform) { None } else { own };
    obstacles.push((Resource::Page, diversion));
    platforms::judge(platform, judged, &obstacles)
}

impl Crawler {
    fn new(platform: &'static Platform, own: &Pipeline, robots: Arc<RobotsFiles>, clock: Clock) -> Self {
        let crawl = Crawl {
            user_agent: format!("{} {PRODUCT}/{}", platform.crawler.user_agent.0, env!("CARGO_PKG_VERSION")),
            range: platform.crawler.range.map(|(last, _)| format!("bytes=0-{last}")),
            ..Crawl::default()
        };
        // A new one, so that it shares no answers with urlmeta's own requests.
        let mut pipeline = Pipeline::new(own.network.clone(), own.client.clone(), own.options.clone());
        Arc::make_mut(&mut pipeline.options).allow_partial = true;
        pipeline.is_thorough = false;
        pipeline.platforms = Arc::new([platform]);
        let client = &mut pipeline.client;
        client.headers.insert(USER_AGENT, header_value(&crawl.user_agent));
        if let Some((most, _)) = platform.redirect_limit() {
            client.max_redirects = client.max_redirects.min(most);
        }
        // A crawler that is only said to obey robots.txt goes on, and what would have stopped it is noted afterwards.
        if let Some((token, _)) = platform.crawler.robots_token
            && Obstacle::Robots(String::new()).is_decisive(platform)
        {
            *client = client.through(ObeyingRobots { inner: client.fetcher.clone(), files: robots.clone(), token });
        }
        let visit = Visit { platform, crawl, answer: Answer::Nothing, obstacles: Vec::new() };
        Self { max_redirects: own.client.max_redirects, pipeline, robots, clock, visit }
    }

    async fn run(mut self, url: &Url) -> Visit {
        match self.load(url).await {
            Ok(pipeline::Resource::File(file)) => {
                self.note_robots(Resource::Page, &file.redirects, &file.url).await;
                self.visit.answer = Answer::File(file);
            }
            Ok(pipeline::Resource::Page(page)) => {
                self.note_robots(Resource::Page, &page.document.delivery.redirects, &page.url).await;
                if page.document.is_bot_challenge() {
                    self.visit.obstacles.push((Resource::Page, Obstacle::BotProtection));
                } else {
                    let evidence = self.gather(&page).await;
                    self.visit.answer = Answer::Page(page, Box::new(evidence));
                }
            }
            Err(failed) => {
                self.note_robots(Resource::Page, &failed.redirects, &failed.url).await;
                self.visit.crawl.status = failed.error.status();
                self.visit.obstacles.push((Resource::Page, self.obstacle(&failed)));
            }
        }
        self.visit
    }

    async fn load(&mut self, url: &Url) -> Result<pipeline::Resource, Box<Failed>> {
        let response = self.fetch(url).await?;
        let newer_coding = response.body.newer_coding();
        let resource = self.pipeline.read(response, &self.clock).await?;
        let pipeline::Resource::Page(page) = &resource else { return Ok(resource) };
        // What a crawler would make of the rest is not known.
        if page.document.delivery.cut == Some(urlmeta_rules::Cut::Stalled) {
            return Err(Box::new(self.clock.expired().at(url)));
        }
        if let Some((_, accepted, _)) = self.visit.platform.crawler.accept_encoding()
            && let Some(coding) = newer_coding
            && !accepted.contains(coding)
        {
            self.visit.obstacles.push((Resource::Page, Obstacle::Encoding(coding)));
        }
        Ok(resource)
    }

    async fn fetch(&mut self, url: &Url) -> Result<Response, Box<Failed>> {
        let mut for_page = self.pipeline.clone();
        for &(name, value, _) in self.visit.platform.crawler.headers {
            for_page.client.headers.insert(name, header_value(value));
        }
        if let Some(range) = &self.visit.crawl.range {
            for_page.client.headers.insert(RANGE, header_value(range));
        }
        let response = for_page.fetch(url, &mut self.clock).await?;
        self.visit.crawl.status = Some(response.head.status);
        if self.visit.crawl.range.is_none() || !response.head.is_a_part {
            return Ok(response);
        }
        // No source says that a crawler stops at its range, and the tags beyond it are worth a warning.
        drop(response);
        self.clock = self.clock.restarted();
        for_page.client.headers.remove(RANGE);
        for_page.fetch(url, &mut self.clock).await
    }

    async fn gather(&mut self, page: &Loaded) -> Evidence {
        let mut evidence = Evidence::default();
        if self.visit.platform.reads_oembed() {
            evidence.oembed = self.pipeline.oembed(page, self.clock).await;
        }
        let wanted = self.pipeline.images_wanted(page, evidence.oembed.as_ref(), &self.clock).await;
        for image in self.pipeline.images(&wanted, &self.clock).await {
            self.note_robots(Resource::Image, &image.redirects, &image.url).await;
            self.visit.crawl.image_status = image.check.probe.status;
            match image.error {
                Some(error) if !is_broken_for_all(&error) => {
                    let failed = Failed { error, url: image.url, redirects: image.redirects };
                    self.visit.obstacles.push((Resource::Image, self.obstacle(&failed)));
                }
                _ => evidence.images.push(image.check),
            }
        }
        evidence
    }

    /// Notes what robots.txt says of each address that a request went through.
    async fn note_robots(&mut self, resource: Resource, redirects: &[Redirect], last: &Url) {
        let Some((token, _)) = self.visit.platform.crawler.robots_token else { return };
        let mut hops: Vec<Url> = redirects.iter().filter_map(|hop| hop.url.parse().ok()).collect();
        hops.push(last.clone());
        for url in &hops {
            let obstacle = match self.robots.block(token, url, &mut self.clock).await {
                Ok(Some(block)) => Obstacle::Robots(block.to_string()),
                Ok(None) if !matches!(self.robots.of(url, &mut self.clock).await, RobotsAnswer::Unknown) => continue,
                _ => Obstacle::Unchecked("Its robots.txt did not answer in time, and may forbid it.".into()),
            };
            self.visit.obstacles.push((resource, obstacle));
            return;
        }
    }

    fn obstacle(&self, failed: &Failed) -> Obstacle {
        let own_limit = self.max_redirects;
        let is_platforms_limit = self.visit.platform.redirect_limit().is_some_and(|(most, _)| most <= own_limit);
        let message = || UrlError::from(failed).message;
        match &failed.error {
            FetchError::Robots(block) => Obstacle::Robots(block.to_string()),
            FetchError::Refused { is_bot_protection: true, .. } => Obstacle::BotProtection,
            FetchError::Refused { status, .. } => Obstacle::Refused(*status),
            FetchError::TooManyRedirects(_) if is_platforms_limit => Obstacle::Redirects,
            FetchError::TooManyRedirects(_) => Obstacle::Unchecked(message()),
            error if error.is_timeout() => Obstacle::Unchecked("The time ran out first.".into()),
            error if error.is_own_limit() => Obstacle::Unchecked(error.to_string()),
            _ => Obstacle::Failed(message()),
        }
    }
}

/// An image that is not there is no refusal of one crawler.
fn is_broken_for_all(error: &FetchError) -> bool {
    match error {
        FetchError::Refused { status, .. } => matches!(status, 404 | 410),
        FetchError::Robots(_) | FetchError::TooManyRedirects(_) => false,
        other => !other.is_own_limit() && !other.is_broken_exchange(),
    }
}

fn header_value(text: &str) -> HeaderValue {
    HeaderValue::from_str(text).expect("the platforms' definitions are ASCII")
}

//! Schedules the pipeline for one page or sitemap of a survey, politely.

use std::path::PathBuf;
use std::sync::Arc;

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_extract::sitemap::{self, Sitemap, SitemapError};
use urlmeta_fetch::{Accept, Client, Clock, Ending, Failed, FetchError, Folder, HostSlots, Limits, Network};
use urlmeta_fetch::{ObeyingRobots, Retrying, RobotsAnswer, RobotsBlock, RobotsFiles, RobotsTxt};
use urlmeta_model::{Include, Options, PRODUCT, Page, UrlError};
use urlmeta_rules::platforms::{self, Obstacle};
use urlmeta_rules::{Document, Evidence};

use super::{Plan, Skip};
use crate::pipeline::{Loaded, Pipeline, REPORT_BYTES, Resource};

/// Sitemaps are read one at a time before any page, so what is parsed needs no room kept for it.
const SITEMAP_LIMITS: Limits =
    Limits { bytes: sitemap::MAX_BYTES, kept_bytes: 0, working_bytes: |bytes| 4 * bytes, accepts_stall: false };

pub(super) enum Outcome {
    /// `url` is after redirects.
    Page {
        page: Box<Page>,
        url: Url,
        links: Vec<Url>,
    },
    Failed(Box<Failed>),
    Skipped(Skip),
}

/// As text, it completes the sentence "The sitemap …".
#[derive(Debug, thiserror::Error)]
pub(super) enum NoSitemap {
    #[error("cannot be fetched. {0}")]
    Unfetched(UrlError),
    #[error(transparent)]
    Unreadable(#[from] SitemapError),
}

pub(super) struct Reader {
    pipeline: Pipeline,
    /// For sitemaps, to which robots.txt does not apply.
    client: Client,
    robots: Arc<RobotsFiles>,
    obeys_robots: bool,
    /// Pages of a live site wait here, so that a started page's image never queues behind them.
    admissions: Option<HostSlots>,
}

impl Reader {
    /// `home` gets the configured headers. With a `folder`, it is where that is served.
    pub fn new(network: Arc<Network>, home: &Url, folder: Option<PathBuf>, plan: &Plan) -> Self {
        let mut options = Options::default();
        options.allow_partial = true;
        options.include = Include::ALL.to_vec();
        options.language = plan.language.clone();
        let workers = network.workers.clone();
        let is_live = folder.is_none();
        let live = Arc::new(Retrying::new(network.clone()));
        let mut client = Client::new(live.clone(), &network.config, home, plan.language.as_deref());
        if let Some(root) = folder {
            client = client.through(Folder { root, base: home.clone(), elsewhere: live, workers: workers.clone() });
        }
        let robots = Arc::new(RobotsFiles::new(client.clone(), workers));
        let for_pages = if is_live && plan.obeys_robots {
            client.through(ObeyingRobots { inner: client.fetcher.clone(), files: robots.clone(), token: PRODUCT })
        } else {
            client.clone()
        };
        Self {
            admissions: is_live.then(|| HostSlots::new(network.config.host_concurrency)),
            pipeline: Pipeline::new(network, for_pages, Arc::new(options)),
            client,
            robots,
            obeys_robots: plan.obeys_robots,
        }
    }

    pub fn concurrency(&self) -> usize {
        self.pipeline.network.config.concurrency
    }

    /// [`Depth::Links`] also gives the page's links.
    pub async fn read(&self, url: &Url, depth: Depth) -> Outcome {
        let _turn = match &self.admissions {
            Some(admissions) => Some(admissions.take(url).await),
            None => None,
        };
        let pipeline = Pipeline { depth, ..self.pipeline.clone() };
        let page = match pipeline.load(url, &mut self.clock()).await {
            Ok(Resource::Page(page)) => *page,
            Ok(Resource::File(_)) => return Outcome::Skipped(Skip::NotAPage),
            Err(failed) if matches!(failed.error, FetchError::Robots(RobotsBlock::Rule(_))) => {
                return Outcome::Skipped(Skip::Robots);
            }
            Err(failed) => return Outcome::Failed(failed),
        };
        self.examine(page).await.unwrap_or_else(|error| Outcome::Failed(Box::new(error.at(url))))
    }

    async fn examine(&self, mut page: Loaded) -> Result<Outcome, FetchError> {
        let url = page.url.clone();
        let links = Arc::get_mut(&mut page.document).map(|document| std::mem::take(&mut document.content.links));
        // Many pages share one image, so the first of them does not pass on a clock that it has run down.
        let mut evidence = self.pipeline.gather(&page, &self.clock()).await;
        if self.obeys_robots
            && let RobotsAnswer::File(file) = self.robots.of(&url, &mut self.clock()).await
        {
            let document = page.document.clone();
            let url = url.clone();
            let job = move || with_robots_obstacles(evidence, &file.0, &document, &url);
            evidence = self.pipeline.network.workers.run(REPORT_BYTES, &self.clock(), job).await?;
        }
        let reported = self.pipeline.report(page, evidence, &self.clock()).await?;
        Ok(Outcome::Page { page: reported.page, url, links: links.unwrap_or_default() })
    }

    pub async fn sitemap(&self, url: &Url) -> Result<Sitemap, NoSitemap> {
        let mut clock = self.clock();
        let response = self.client.get(url, Accept::Anything, &mut clock).await;
        let body = response.map_err(|failed| NoSitemap::Unfetched(UrlError::from(&*failed)))?.body;
        if body.length() > Some(sitemap::MAX_BYTES as u64) {
            return Err(SitemapError::TooLarge.into());
        }
        let url = url.clone();
        let parsing = body.parse(SITEMAP_LIMITS, &clock, move |content| match content.ending {
            Ending::Whole => sitemap::parse(content.bytes, Some(&url)),
            Ending::OverLimit | Ending::Stalled => Err(SitemapError::TooLarge),
        });
        let (parsed, _room) = parsing.await.map_err(|error| NoSitemap::Unfetched(UrlError::from(&error)))?;
        Ok(parsed?)
    }

    pub async fn robots(&self, site: &Url) -> RobotsAnswer {
        self.robots.of(site, &mut self.clock()).await
    }

    fn clock(&self) -> Clock {
        Clock::start(self.pipeline.network.config.fetch_timeout, None)
    }
}

/// The site's robots.txt is at hand, so what it does to each platform's crawler costs no further request.
fn with_robots_obstacles(mut evidence: Evidence, file: &RobotsTxt, document: &Document, url: &Url) -> Evidence {
    if !file.forbids_anything() {
        return evidence;
    }
    for &platform in platforms::ALL {
        let Some((token, _)) = platform.crawler.robots_token else { continue };
        let is_broken = |image: &Url| {
            evidence.images.iter().any(|check| check.probe.url == image.as_str() && check.probe.error.is_some())
        };
        let against_image = || {
            let image = urlmeta_rules::images_wanted(document, evidence.oembed.as_ref(), &[platform]).pop()?;
            if image.origin() != url.origin() || is_broken(&image) { None } else { file.rule_against(token, &image) }
        };
        let blocked = match file.rule_against(token, url) {
            Some(rule) => Some((platforms::Resource::Page, rule)),
            None => against_image().map(|rule| (platforms::Resource::Image, rule)),
        };
        if let Some((resource, rule)) = blocked {
            evidence.obstacles.push((platform.id, resource, Obstacle::Robots(RobotsBlock::Rule(rule).to_string())));
        }
    }
    evidence
}

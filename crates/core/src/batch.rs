//! Schedules many targets side by side, each with its own clock and none affecting another.

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_fetch::{BesideFile, Fetcher, KnownRobots, OnPreview, PreviewHosts, RobotsFiles};
use urlmeta_fetch::{Body, Client, Clock, Failed, FetchError, Head, HostSlots, Network, Response, Room, TrafficLimit};
use urlmeta_model::{Failure, Include, Options, Page, UrlError, UrlResult};
use urlmeta_rules::{Diagnosis, Received, Visit, analyse_unread, wire};

use crate::crawlers;
use crate::pipeline::{ANALYSIS_BYTES, Pipeline};

/// Something to inspect.
#[non_exhaustive]
pub enum Target {
    /// An address as a person typed it.
    Url(String),
    /// HTML that is already at hand.
    Html {
        /// What the result has as its `url`.
        name: String,
        /// Where the page would be served.
        url: Url,
        /// Awaited when the target's turn comes.
        body: BoxFuture<'static, Result<Vec<u8>, UrlError>>,
    },
    /// An entry that is known to be bad, and keeps its place among the results.
    Refused {
        /// What the result has as its `url`.
        entry: String,
        /// What the result has as its `error`.
        error: UrlError,
    },
    /// One of the others, for whose site something else answers.
    #[doc(hidden)]
    Unpublished(Box<Target>, StandIn),
}

/// What answers for a site that is not published yet.
pub enum StandIn {
    /// The folders around this saved page, for its images. They are read even without `probe_image`, which is then
    /// only for an inspector that is offline.
    Beside(PathBuf),
    /// The target's host, for the site at this address.
    PreviewOf(Url),
}

impl Target {
    fn name(&self) -> &str {
        match self {
            Self::Url(name) | Self::Html { name, .. } | Self::Refused { entry: name, .. } => name,
            Self::Unpublished(target, _) => target.name(),
        }
    }
}

/// A target that may be requested.
struct VettedTarget {
    url: Url,
    saved: Option<SavedBody>,
    stand_in: Option<StandIn>,
}

pub(crate) struct Batch {
    network: Network,
    options: Arc<Options>,
    deadline: Option<Instant>,
    slots: Semaphore,
    /// URLs wait here, so that those of one host neither fill the slots nor queue ahead of a started URL's image.
    admissions: HostSlots,
    robots: KnownRobots,
}

pub(crate) struct Finished {
    pub result: UrlResult,
    /// A result counts against the memory budget until it is handed over.
    _room: Option<Room>,
}

/// Why a target gave no page.
enum NoPage {
    /// Before any request.
    Refused(UrlError),
    /// With the verdicts on a file, or on what the crawlers got.
    Failed(Box<Failed>, Option<Box<Diagnosis>>),
}

impl From<FetchError> for NoPage {
    fn from(error: FetchError) -> Self {
        Self::Refused(UrlError::from(&error))
    }
}

impl Batch {
    pub fn new(network: &Network, options: Options, deadline: Option<std::time::Instant>) -> Arc<Self> {
        Arc::new(Self {
            slots: Semaphore::new(network.config.concurrency),
            admissions: HostSlots::new(network.config.host_concurrency),
            network: network.for_batch(),
            robots: KnownRobots::default(),
            options: Arc::new(options),
            deadline: deadline.map(Instant::from_std),
        })
    }

    /// Runs a target as its own task, so that a panic costs that result alone.
    pub async fn inspect(self: Arc<Self>, target: Target) -> Finished {
        let name = target.name().to_owned();
        let batch = self.clone();
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut started = None;
            let outcome = batch.run(target, &mut started).await;
            (outcome, started.map_or(0, |started| started.elapsed().as_millis() as u64))
        }));
        let (outcome, elapsed_ms) = task.await.unwrap_or_else(|_| (Err(FetchError::Internal.into()), 0));
        match outcome {
            Ok((mut page, room)) => {
                page.url = name;
                page.elapsed_ms = elapsed_ms;
                Finished { result: UrlResult::Page(page), _room: Some(room) }
            }
            Err(no_page) => {
                Finished { result: UrlResult::Failure(self.failure(name, elapsed_ms, no_page)), _room: None }
            }
        }
    }

    fn failure(&self, name: String, elapsed_ms: u64, no_page: NoPage) -> Failure {
        match no_page {
            NoPage::Refused(error) => Failure::new(name, elapsed_ms, error),
            NoPage::Failed(failed, diagnosis) => {
                let mut failure = Failure::new(name, elapsed_ms, UrlError::from(&*failed));
                if let Some(diagnosis) = diagnosis {
                    failure.platforms = self.options.includes(Include::Platforms).then(|| wire::verdicts(&diagnosis));
                    failure.todo = self.options.includes(Include::Todo).then(|| Box::new(wire::todo_list(&diagnosis)));
                }
                if self.options.includes(Include::Details) {
                    failure.final_url = Some(failed.url.into());
                    failure.redirects = Some(failed.redirects);
                }
                failure
            }
        }
    }

    /// Sets `started` when the target gets its turn.
    async fn run(&self, target: Target, started: &mut Option<Instant>) -> Result<(Box<Page>, Room), NoPage> {
        let VettedTarget { url, saved, stand_in } = self.vet(target)?;
        let turn = async { (self.admissions.take(&url).await, self.slots.acquire().await) };
        let _turn = match self.deadline {
            Some(deadline) => timeout_at(deadline, turn).await.map_err(|_| FetchError::NotStarted)?,
            None => turn.await,
        };
        if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            return Err(FetchError::NotStarted.into());
        }
        let saved = match saved {
            Some(body) => Some(body.await.map_err(NoPage::Refused)?),
            None => None,
        };
        *started = Some(Instant::now());
        // Boxed, so that a target that is still waiting for its turn takes little memory.
        Box::pin(self.examine(url, saved, stand_in)).await
    }

    fn vet(&self, target: Target) -> Result<VettedTarget, NoPage> {
        match target {
            Target::Refused { error, .. } => Err(NoPage::Refused(error)),
            Target::Html { url, body, .. } => Ok(VettedTarget { url, saved: Some(body), stand_in: None }),
            Target::Url(text) => {
                let url = self.network.parse_address(&text).map_err(NoPage::Refused)?;
                Ok(VettedTarget { url, saved: None, stand_in: None })
            }
            Target::Unpublished(target, stand_in) => {
                Ok(VettedTarget { stand_in: Some(stand_in), ..self.vet(*target)? })
            }
        }
    }

    /// The pipeline for one target, and the address that the target has once it is published.
    fn pipeline(&self, mut url: Url, stand_in: Option<StandIn>) -> (Pipeline, Url) {
        let (network, _) = self.network.for_link();
        let is_preview = matches!(stand_in, Some(StandIn::PreviewOf(_)));
        let mut options = self.options.clone();
        let mut fetcher: Arc<dyn Fetcher> = network.clone();
        if self.options.as_crawlers {
            fetcher = Arc::new(TrafficLimit::new(fetcher));
        }
        match stand_in {
            Some(StandIn::Beside(file)) => {
                Arc::make_mut(&mut options).probe_image = true;
                fetcher = Arc::new(BesideFile {
                    file,
                    url: url.clone(),
                    elsewhere: fetcher,
                    workers: network.workers.clone(),
                });
            }
            Some(StandIn::PreviewOf(production)) => {
                let hosts = PreviewHosts { preview: url.clone(), production };
                url = hosts.published(url);
                fetcher = Arc::new(OnPreview { inner: fetcher, hosts, headers: network.config.headers.clone() });
            }
            None => {}
        }
        let client = Client::new(fetcher, &network.config, &url, self.options.language.as_deref());
        // A preview's robots.txt goes by production's address, where another target may find another.
        let known = if is_preview { KnownRobots::default() } else { self.robots.clone() };
        let robots = RobotsFiles::new(client.clone(), network.workers.clone(), known);
        let mut pipeline = Pipeline::new(network, client, options);
        pipeline.robots = Some(Arc::new(robots));
        pipeline.is_preview = is_preview;
        (pipeline, url)
    }

    async fn examine(
        &self,
        url: Url,
        saved: Option<Vec<u8>>,
        stand_in: Option<StandIn>,
    ) -> Result<(Box<Page>, Room), NoPage> {
        let mut clock = Clock::start(self.network.config.fetch_timeout, self.deadline);
        let as_crawlers = self.options.as_crawlers && saved.is_none();
        let (mut pipeline, url) = self.pipeline(url, stand_in);
        if pipeline.is_preview && self.options.needs_verdicts() && pipeline.is_closed_to_all(&url, &mut clock).await {
            pipeline.robots = None;
        }

        let (start_crawlers, crawlers_may_start) = oneshot::channel();
        let own = async {
            let mut clock = clock;
            let fetched = match saved {
                Some(bytes) => pipeline.read_saved(self.saved_response(&url, bytes), &clock).await,
                None => pipeline.load(&url, &mut clock).await,
            };
            let _ = start_crawlers
                .send(fetched.as_ref().err().is_none_or(|failed| crawlers::may_fare_better(&failed.error)));
            let page = fetched?.into_page()?;
            let mut evidence = pipeline.gather(&page, &clock).await;
            if !self.options.probe_image {
                // Only the files beside the page were to be looked at.
                evidence.images.retain(|image| image.is_from_folder);
                evidence.pages.clear();
            }
            Ok::<_, Box<Failed>>((page, evidence))
        };
        let visits = async {
            if !as_crawlers {
                return Vec::new();
            }
            // Fetched beside the page, so that the crawlers that obey it need not wait.
            if let Some(robots) = &pipeline.robots {
                Box::pin(robots.get(&url, &mut clock.restarted())).await;
            }
            if crawlers_may_start.await != Ok(true) {
                return Vec::new();
            }
            Box::pin(crawlers::visit(&pipeline, &pipeline.platforms(), &url, &clock)).await
        };
        let (own, visits) = tokio::join!(biased; own, visits);
        let (visits, _rooms): (Vec<Visit>, Vec<Option<Room>>) = visits.into_iter().unzip();
        match own {
            Ok((page, mut evidence)) => {
                evidence.visits = visits;
                Ok(pipeline
                    .analyse(page, evidence, &clock, |analysis, options| Box::new(wire::page(&analysis, options)))
                    .await?)
            }
            Err(failed) => {
                let diagnosis = diagnose_failure(&pipeline, &failed, visits, &clock).await?;
                Err(NoPage::Failed(failed, diagnosis))
            }
        }
    }

    fn saved_response(&self, url: &Url, bytes: Vec<u8>) -> Response {
        let body = Body::from_bytes(bytes, self.network.workers.clone());
        Response { url: url.clone(), redirects: Vec::new(), head: Head::for_file(200, None), body }
    }
}

async fn diagnose_failure(
    pipeline: &Pipeline,
    failed: &Failed,
    visits: Vec<Visit>,
    clock: &Clock,
) -> Result<Option<Box<Diagnosis>>, FetchError> {
    let file = match &failed.error {
        FetchError::NotHtml(media_type) => {
            Some(crawlers::linked_file(&failed.url, &failed.redirects, media_type.clone()))
        }
        // A failure that all share is no refusal of the crawlers, and the error says it all.
        _ if visits.iter().all(|visit| matches!(visit.received, Received::Nothing)) => return Ok(None),
        _ => None,
    };
    let options = pipeline.options.clone();
    let job = move || analyse_unread(file.as_ref(), &visits, &options).map(Box::new);
    pipeline.network.workers.run(ANALYSIS_BYTES, &clock.resumed(), job).await
}

type SavedBody = BoxFuture<'static, Result<Vec<u8>, UrlError>>;

//! Schedules many targets side by side, each with its own clock and none affecting another.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_fetch::{Body, Client, Clock, Failed, FetchError, Head, HostSlots, Network, Response, Room, TrafficLimit};
use urlmeta_fetch::{KnownRobots, RobotsFiles};
use urlmeta_model::{Failure, Include, Options, Page, UrlError, UrlResult};
use urlmeta_rules::{Diagnosis, Visit, analyse_unread, wire};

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
        let (Target::Url(name) | Target::Html { name, .. } | Target::Refused { entry: name, .. }) = &target;
        let name = name.clone();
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
                    failure.todo = self.options.includes(Include::Todo).then(|| wire::todo_list(&diagnosis));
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
        let (url, saved) = self.vet(target)?;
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
        Box::pin(self.examine(&url, saved)).await
    }

    /// The target's address, and its bytes if they are at hand.
    fn vet(&self, target: Target) -> Result<(Url, Option<SavedBody>), NoPage> {
        match target {
            Target::Refused { error, .. } => Err(NoPage::Refused(error)),
            Target::Html { url, body, .. } => Ok((url, Some(body))),
            Target::Url(text) => Ok((self.network.parse_address(&text).map_err(NoPage::Refused)?, None)),
        }
    }

    async fn examine(&self, url: &Url, saved: Option<Vec<u8>>) -> Result<(Box<Page>, Room), NoPage> {
        let config = &self.network.config;
        let clock = Clock::start(config.fetch_timeout, self.deadline);
        let as_crawlers = self.options.as_crawlers && saved.is_none();
        let (network, _) = self.network.for_link();
        let mut client = Client::new(network.clone(), config, url, self.options.language.as_deref());
        if as_crawlers {
            client = client.through(TrafficLimit::new(network.clone()));
        }
        let robots = RobotsFiles::new(client.clone(), network.workers.clone(), self.robots.clone());
        let mut pipeline = Pipeline::new(network, client, self.options.clone());
        pipeline.robots = Some(Arc::new(robots));

        let own = async {
            let mut clock = clock;
            let fetched = match saved {
                Some(bytes) => pipeline.read_saved(self.saved_response(url, bytes), &clock).await?,
                None => pipeline.load(url, &mut clock).await?,
            };
            let page = fetched.into_page()?;
            let evidence = pipeline.gather(&page, &clock).await;
            Ok::<_, Box<Failed>>((page, evidence))
        };
        let (own, (visits, _rooms)) = if as_crawlers {
            tokio::join!(own, Box::pin(crawlers::visit_all(&pipeline, url, &clock)))
        } else {
            (own.await, Default::default())
        };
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
        _ if visits.is_empty() => return Ok(None),
        _ => None,
    };
    let options = pipeline.options.clone();
    let job = move || analyse_unread(file.as_ref(), &visits, &options).map(Box::new);
    pipeline.network.workers.run(ANALYSIS_BYTES, &clock.resumed(), job).await
}

type SavedBody = BoxFuture<'static, Result<Vec<u8>, UrlError>>;

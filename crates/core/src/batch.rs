//! Schedules many targets side by side, each with its own clock and none affecting another.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_fetch::{Body, Client, Clock, Failed, FetchError, Head, HostSlots, Network, Response, Room, TrafficLimit};
use urlmeta_model::{Failure, Include, Options, UrlError, UrlResult, Verdicts};

use crate::crawlers;
use crate::pipeline::{Pipeline, Reported};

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
    /// With the crawlers' verdicts, as a crawler may get a page that urlmeta did not.
    Failed(Box<Failed>, Option<Verdicts>),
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
            Ok(Reported { mut page, room }) => {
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
            NoPage::Failed(failed, verdicts) => {
                let mut failure = Failure::new(name, elapsed_ms, UrlError::from(&*failed));
                failure.platforms = verdicts;
                if self.options.includes(Include::Details) {
                    failure.final_url = Some(failed.url.into());
                    failure.redirects = Some(failed.redirects);
                }
                failure
            }
        }
    }

    /// Sets `started` when the target gets its turn.
    async fn run(&self, target: Target, started: &mut Option<Instant>) -> Result<Reported, NoPage> {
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

    async fn examine(&self, url: &Url, saved: Option<Vec<u8>>) -> Result<Reported, NoPage> {
        let config = &self.network.config;
        let clock = Clock::start(config.fetch_timeout, self.deadline);
        let as_crawlers = self.options.as_crawlers && saved.is_none();
        let (network, _) = self.network.for_link();
        let mut client = Client::new(network.clone(), config, url, self.options.language.as_deref());
        if as_crawlers {
            client = client.through(TrafficLimit::new(network.clone()));
        }
        let pipeline = Pipeline::new(network, client, self.options.clone());

        let own = async {
            let mut clock = clock;
            let resource = match saved {
                Some(bytes) => pipeline.read_saved(self.saved_response(url, bytes), &clock).await?,
                None => pipeline.load(url, &mut clock).await?,
            };
            let page = resource.into_page()?;
            let evidence = pipeline.gather(&page, &clock).await;
            Ok::<_, Box<Failed>>((page, evidence))
        };
        let (own, verdicts) = if as_crawlers {
            let (own, visits) = tokio::join!(own, Box::pin(crawlers::visit_all(&pipeline, url, &clock)));
            let seen = own.as_ref().ok().map(|(page, evidence)| (page, evidence));
            let verdicts = crawlers::verdicts(&pipeline, visits, seen, &clock).await?;
            (own, Some(verdicts))
        } else {
            (own.await, None)
        };
        match own {
            Ok((page, mut evidence)) => {
                evidence.verdicts = verdicts;
                Ok(pipeline.report(page, evidence, &clock).await?)
            }
            Err(failed) if verdicts.is_none() && !self.options.platforms.is_empty() => {
                let verdicts = crawlers::verdicts_on_file(&pipeline, &failed);
                Err(NoPage::Failed(failed, verdicts))
            }
            Err(failed) => Err(NoPage::Failed(failed, verdicts)),
        }
    }

    fn saved_response(&self, url: &Url, bytes: Vec<u8>) -> Response {
        let body = Body::of_bytes(bytes, self.network.workers.clone());
        Response { url: url.clone(), redirects: Vec::new(), head: Head::of_file(200, None), body }
    }
}

type SavedBody = BoxFuture<'static, Result<Vec<u8>, UrlError>>;

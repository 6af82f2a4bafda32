//! Inspects many targets side by side, each within its own budget and none affecting another.

use std::sync::{Arc, LazyLock};

use futures_util::future::BoxFuture;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_model::{ErrorCode, Failure, Options, Page, UrlError, UrlResult, address};

use crate::net::{self, Document, HostSlots, Network, Visit};
use crate::{Config, SetupError, audit, extract};

/// Targets under way or waiting for an earlier one to finish, so that a list of any length takes bounded memory.
const LOOKAHEAD: usize = 1000;

/// Parsing is all CPU, so more of it at once than there are cores would only add to the peak memory.
static CORES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));

/// Something to inspect.
#[non_exhaustive]
pub enum Target {
    /// An address as a person typed it.
    Url(String),
    /// HTML that is already at hand. `body` is awaited when its turn comes; `url` is where the page would be served.
    Html { name: String, url: Url, body: BoxFuture<'static, Result<Vec<u8>, UrlError>> },
    /// An entry that is known to be bad, and keeps its place among the results.
    Refused { entry: String, error: UrlError },
}

/// Fetches, extracts and audits. Clones share their connections.
#[derive(Clone)]
pub struct Inspector {
    network: Arc<Network>,
}

impl Inspector {
    pub fn new(config: Config) -> Result<Self, SetupError> {
        let resolver = net::Resolver::for_config(&config);
        Ok(Self::over(Network::new(net::Guard::new(&config), resolver, config)?))
    }

    pub(crate) fn over(network: Network) -> Self {
        Self { network: Arc::new(network) }
    }

    /// One result for each target, in order. Dropping the stream stops the work.
    pub fn inspect<T: IntoIterator<Item = Target>>(
        &self,
        targets: T,
        options: Options,
        deadline: Option<std::time::Instant>,
    ) -> impl Stream<Item = UrlResult> + use<T> {
        let config = &self.network.config;
        let batch = Arc::new(Batch {
            slots: Semaphore::new(config.concurrency),
            admissions: HostSlots::new(config.host_concurrency),
            requests: HostSlots::new(config.host_concurrency),
            network: self.network.clone(),
            options,
            deadline: deadline.map(Instant::from_std),
        });
        stream::iter(targets).map(move |target| batch.clone().isolated(target)).buffered(LOOKAHEAD)
    }
}

struct Batch {
    network: Arc<Network>,
    options: Options,
    deadline: Option<Instant>,
    slots: Semaphore,
    /// URLs wait here, before their clock starts, so that a started URL's image never queues behind them.
    admissions: HostSlots,
    requests: HostSlots,
}

impl Batch {
    /// Runs a target as its own task, so that a panic costs that result alone.
    async fn isolated(self: Arc<Self>, target: Target) -> UrlResult {
        let (Target::Url(name) | Target::Html { name, .. } | Target::Refused { entry: name, .. }) = &target;
        let name = name.clone();
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut started = None;
            let outcome = self.run(target, &mut started).await;
            (outcome, started.map_or(0, |started| started.elapsed().as_millis() as u64))
        }));
        match task.await.unwrap_or_else(|_| (Err(unreadable()), 0)) {
            (Ok(mut page), elapsed_ms) => {
                (page.url, page.elapsed_ms) = (name, elapsed_ms);
                UrlResult::Page(Box::new(page))
            }
            (Err(error), elapsed_ms) => UrlResult::Failure(Failure::new(name, elapsed_ms, error)),
        }
    }

    async fn run(&self, target: Target, started: &mut Option<Instant>) -> Result<Page, UrlError> {
        let config = &self.network.config;
        let (url, body) = match target {
            Target::Refused { error, .. } => return Err(error),
            Target::Html { url, body, .. } => (url, Some(body)),
            Target::Url(text) => {
                let url = if config.local { address::parse_local(&text) } else { address::parse(&text) }?;
                self.network.guard.vet(&url)?;
                (url, None)
            }
        };
        let turn = async { (self.admissions.take(&url).await, self.slots.acquire().await) };
        let _turn = match self.deadline {
            Some(deadline) => {
                timeout_at(deadline, turn).await.ok().filter(|_| Instant::now() < deadline).ok_or_else(never_started)?
            }
            None => turn.await,
        };
        let body = match body {
            Some(body) => Some(body.await?),
            None => None,
        };
        let own_deadline = *started.insert(Instant::now()) + config.fetch_timeout;
        let deadline = self.deadline.map_or(own_deadline, |batch| batch.min(own_deadline));
        let visit =
            Visit { network: &self.network, slots: &self.requests, origin: url.origin(), options: &self.options };
        let document = match body {
            Some(body) => Document::saved(url, body, &visit)?,
            None => {
                timeout_at(deadline, visit.page(url)).await.map_err(|_| self.too_slow(deadline < own_deadline))??
            }
        };
        self.examine(document, &visit, deadline).await
    }

    async fn examine(&self, mut document: Document, visit: &Visit<'_>, deadline: Instant) -> Result<Page, UrlError> {
        let core = CORES.acquire().await;
        let parse = tokio::task::spawn_blocking(move || {
            let _core = core;
            let body = std::mem::take(&mut document.body);
            (extract::extract(&body, &document.content_type, &document.url), document)
        });
        let (extraction, document) = parse.await.map_err(|_| unreadable())?;
        let probe = match Url::parse(&extraction.metadata.image) {
            Ok(image) if self.options.probe_image => Some(visit.image(image, deadline).await),
            _ => None,
        };
        let mut page = Page::default();
        page.audit = audit::audit(&extraction, &document, probe);
        (page.ok, page.status, page.final_url) = (true, document.status, document.url.into());
        (page.metadata, page.sources) = (extraction.metadata, extraction.sources);
        Ok(page)
    }

    fn too_slow(&self, batch_ran_out: bool) -> UrlError {
        let seconds = self.network.config.fetch_timeout.as_secs_f64();
        let message = match batch_ran_out {
            true => "The time for the whole batch ran out while this page was loading. Send it again with fewer URLs."
                .into(),
            false => format!(
                "The page did not finish loading within {seconds} s. The site may be slow or down; try again later."
            ),
        };
        UrlError::new(ErrorCode::Timeout, message)
    }
}

fn never_started() -> UrlError {
    UrlError::new(ErrorCode::Timeout, "The time for the whole batch ran out before this URL's turn. Send it again.")
}

fn unreadable() -> UrlError {
    UrlError::new(
        ErrorCode::NetworkError,
        "urlmeta failed while reading this page. Please report its address as a bug.",
    )
}

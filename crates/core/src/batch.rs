//! Inspects many targets side by side, each within its own budget and none affecting another.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_model::{ErrorCode, Failure, Include, Options, Page, UrlError, UrlResult, Verdicts, address};

use crate::net::{self, Document, Halt, HostSlots, Network, OnceMap, Visit};
use crate::{Config, SetupError, crawlers, examine};
use urlmeta_extract::Depth;

/// Targets under way or waiting for an earlier one to finish, so that a list of any length takes bounded memory.
const LOOKAHEAD: usize = 1000;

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
    pub(crate) network: Arc<Network>,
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

/// What is known of a target whether or not its page could be read.
#[derive(Default)]
struct Progress {
    started: Option<Instant>,
    crawlers: Option<Verdicts>,
}

impl Batch {
    /// Runs a target as its own task, so that a panic costs that result alone.
    async fn isolated(self: Arc<Self>, target: Target) -> UrlResult {
        let (Target::Url(name) | Target::Html { name, .. } | Target::Refused { entry: name, .. }) = &target;
        let name = name.clone();
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut progress = Progress::default();
            let outcome = self.run(target, &mut progress).await.map(Box::new);
            (outcome, progress.started.map_or(0, |started| started.elapsed().as_millis() as u64), progress.crawlers)
        }));
        let (outcome, elapsed_ms, crawlers) = task.await.unwrap_or_else(|_| (Err(examine::unreadable()), 0, None));
        let mut result = match outcome {
            Ok(mut page) => {
                (page.url, page.elapsed_ms) = (name, elapsed_ms);
                UrlResult::Page(page)
            }
            Err(error) => UrlResult::Failure(Failure::new(name, elapsed_ms, error)),
        };
        if crawlers.is_some() {
            *result.platforms_mut() = crawlers;
        }
        result
    }

    async fn run(&self, target: Target, progress: &mut Progress) -> Result<Page, UrlError> {
        let (config, options) = (&self.network.config, &self.options);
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

        let own_deadline = *progress.started.insert(Instant::now()) + config.fetch_timeout;
        let batch_deadline = self.deadline.filter(|&batch| batch < own_deadline);
        let as_crawlers = options.as_crawlers && body.is_none();
        let visit = Visit {
            deadline: Some(batch_deadline.unwrap_or(own_deadline)),
            allowance: as_crawlers.then(Arc::default),
            ..Visit::new(&self.network, &self.requests, url.origin(), options)
        };
        let own = async {
            let document = match body {
                Some(body) => Document::saved(url.clone(), body, &visit)?,
                None => Box::pin(visit.page(&url)).await.map_err(|halt| match halt {
                    Halt::OutOfTime if batch_deadline.is_some() => batch_ran_out(),
                    other => other.into_error(config.fetch_timeout),
                })?,
            };
            let depth = if options.include.is_empty() && !options.as_crawlers { Depth::Fields } else { Depth::Details };
            Ok(examine::complete(examine::parse(document, depth).await?, &visit, &OnceMap::default()).await)
        };
        let replays = async { if as_crawlers { Some(Box::pin(crawlers::replay(&url, &visit)).await) } else { None } };
        let (mut outcome, replays): (Result<Page, UrlError>, _) = tokio::join!(own, replays);
        let details = outcome.as_ref().ok().and_then(|page| page.details.as_ref());
        progress.crawlers = replays.map(|replays| crawlers::verdicts(replays, details));
        if let Ok(page) = &mut outcome {
            page.details.take_if(|_| !options.includes(Include::Details));
        }
        outcome
    }
}

fn batch_ran_out() -> UrlError {
    let message = "The time for the whole batch ran out while this page was loading. Send it again with fewer URLs.";
    UrlError::new(ErrorCode::Timeout, message)
}

fn never_started() -> UrlError {
    UrlError::new(ErrorCode::Timeout, "The time for the whole batch ran out before this URL's turn. Send it again.")
}

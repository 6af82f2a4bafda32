//! The fetcher that uses HTTP. It sends one vetted request at a time.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt};
use http::HeaderMap;
use reqwest::{Proxy, redirect};
use url::{Host, Url};
use urlmeta_model::{UrlError, address};

use crate::dns::{GuardedResolver, Resolver};
use crate::guard::{Guard, Vetted};
use crate::turns::{CallerId, HostTurns, LinkCallers, LinkRequests};
use crate::{Body, Clock, Config, FetchError, Fetcher, Head, Reply, SetupError, Workers};
use crate::{head, library_errors, tls};

/// Long enough for a page's image to reuse its connection, and shorter than servers usually keep one open.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(2);
const MAX_RESPONSE_HEADERS: usize = 256;
const MAX_HTTP2_HEADER_BYTES: u32 = 256 * 1024;
/// What a server may send ahead of what has been read, and so outside the memory budget. The default is 2 MB.
const HTTP2_WINDOW_BYTES: u32 = 256 * 1024;

/// Connections, each host's turns, processors and memory. Those made from one share them all, and differ only in whose
/// work they count as.
#[derive(Clone)]
pub struct Network {
    pub config: Arc<Config>,
    pub workers: Workers,
    pub caller: CallerId,
    /// Without one, each request is a link of its own.
    link: Option<Arc<LinkRequests>>,
    guard: Arc<Guard>,
    resolver: GuardedResolver,
    turns: Arc<HostTurns>,
    client: reqwest::Client,
}

impl Network {
    pub fn new(config: Config) -> Result<Self, SetupError> {
        config.validate()?;
        Self::with(Guard::new(&config), Resolver::for_config(&config), config)
    }

    pub(crate) fn with(guard: Guard, resolver: Resolver, config: Config) -> Result<Self, SetupError> {
        let guard = Arc::new(guard);
        let resolver = GuardedResolver { guard: guard.clone(), resolver: Arc::new(resolver) };
        let builder = reqwest::Client::builder()
            .tls_backend_preconfigured(tls::client_config(&config)?)
            .no_proxy()
            .redirect(redirect::Policy::none())
            .referer(false)
            .user_agent(&config.user_agent)
            .pool_idle_timeout(IDLE_CONNECTION_LIFE)
            .pool_max_idle_per_host(config.host_concurrency)
            // Browsers put up with these faults, so sites have them.
            .http1_allow_obsolete_multiline_headers_in_responses(true)
            .http1_allow_spaces_after_header_name_in_responses(true)
            .http1_ignore_invalid_headers_in_responses(true)
            .http1_title_case_headers()
            .http1_max_headers(MAX_RESPONSE_HEADERS)
            .http2_initial_stream_window_size(HTTP2_WINDOW_BYTES)
            .http2_max_header_list_size(MAX_HTTP2_HEADER_BYTES);
        let client = match &config.proxy {
            Some(proxy) => Proxy::all(proxy.clone()).and_then(|proxy| builder.proxy(proxy).build()),
            None => builder.dns_resolver(resolver.clone()).build(),
        };
        Ok(Self {
            client: client.map_err(|error| SetupError::Client(error.to_string()))?,
            workers: Workers::new(config.memory_bytes),
            turns: HostTurns::new(config.host_concurrency),
            caller: CallerId::unique(),
            link: None,
            config: Arc::new(config),
            guard,
            resolver,
        })
    }

    /// For one of a server's callers, who gets a share of the hosts' turns, the processors and the memory.
    pub fn for_new_caller(&self) -> Self {
        Self { caller: CallerId::unique(), workers: self.workers.for_new_caller(), ..self.clone() }
    }

    /// For many links at once, whose jobs must not fill the queue before those of their caller's other calls.
    pub fn for_batch(&self) -> Self {
        Self { workers: self.workers.with_own_queue(), ..self.clone() }
    }

    /// For all the requests of one link. Drop it when they are done, as it keeps the last one's turn.
    pub fn for_link(&self) -> (Arc<Self>, LinkCallers) {
        let link = LinkRequests::new(self.caller);
        let callers = link.callers.clone();
        (Arc::new(Self { link: Some(link), ..self.clone() }), callers)
    }

    /// Reads an address as a person typed it, and refuses all that can be refused without a request.
    pub fn parse_address(&self, text: &str) -> Result<Url, UrlError> {
        let url = if self.config.local { address::parse_local(text) } else { address::parse(text) }?;
        self.vet(&url).map_err(|error| UrlError::from(&error))?;
        Ok(url)
    }

    /// Refuses all that can be refused without a request.
    pub fn vet(&self, url: &Url) -> Result<(), FetchError> {
        self.guard.vet(url).map(drop)
    }

    async fn exchange(&self, target: Vetted<'_>, headers: HeaderMap) -> Result<reqwest::Response, FetchError> {
        let has_proxy = self.config.proxy.is_some();
        if has_proxy
            && let Some(name) = target.url().domain()
            && !self.guard.is_named(&Host::Domain(name.to_owned()))
        {
            // Behind a proxy this machine may know no outside names, so only a refusal counts.
            let addresses = self.resolver.vetted_addresses(name).await;
            if let Err(refusal @ (FetchError::PrivateAddress | FetchError::ReservedAddress)) = addresses {
                return Err(refusal);
            }
        }
        let sent = self.client.get(target.url().clone()).headers(headers).send().await;
        sent.map_err(|error| library_errors::to_fetch_error(&error, has_proxy))
    }
}

impl Fetcher for Network {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            if self.config.offline {
                return Err(FetchError::Offline);
            }
            let target = self.guard.vet(url)?;
            let link = self.link.clone().unwrap_or_else(|| LinkRequests::new(self.caller));
            let request = clock.stand_still(self.turns.take(url, link)).await?;
            let response = clock.run(self.exchange(target, headers)).await??;
            let head = Head::read(response.status().as_u16(), response.headers());
            let codings = head::codings(response.headers());
            let length = response.content_length();
            let pieces = response.bytes_stream().map_err(|_| FetchError::ConnectionBroken).boxed();
            let mut body = Body::new(pieces, codings, length, self.workers.clone());
            body.request = Some(request);
            Ok(Reply { head, body })
        })
    }
}

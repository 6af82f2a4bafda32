//! The one HTTP client, which sends one vetted request at a time and follows nothing by itself.

use std::sync::Arc;
use std::time::Duration;

use http::HeaderMap;
use reqwest::{Client, Proxy, Response, redirect};
use url::Host;
use urlmeta_model::{ErrorCode, UrlError};

use super::dns::GuardedResolver;
use super::guard::Vetted;
use super::{Guard, Resolver, fault, tls};
use crate::{Config, SetupError};

/// Long enough for a page's image to reuse its connection, and shorter than servers usually keep one open.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(2);
const MAX_RESPONSE_HEADERS: usize = 256;
const MAX_HTTP2_HEADER_BYTES: u32 = 256 * 1024;

pub(crate) struct Network {
    pub config: Config,
    pub guard: Arc<Guard>,
    resolver: GuardedResolver,
    client: Client,
}

impl Network {
    pub fn new(guard: Guard, resolver: Resolver, config: Config) -> Result<Self, SetupError> {
        let guard = Arc::new(guard);
        let resolver = GuardedResolver { guard: guard.clone(), resolver: Arc::new(resolver) };
        let builder = Client::builder()
            .tls_backend_preconfigured(tls::client_config(&config.extra_certificates)?)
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
            .http2_max_header_list_size(MAX_HTTP2_HEADER_BYTES);
        let client = match &config.proxy {
            Some(proxy) => Proxy::all(proxy.clone()).and_then(|proxy| builder.proxy(proxy).build()),
            None => builder.dns_resolver(resolver.clone()).build(),
        };
        Ok(Self { client: client.map_err(|error| SetupError::Client(error.to_string()))?, config, guard, resolver })
    }

    pub(super) async fn send(&self, target: Vetted<'_>, headers: HeaderMap) -> Result<Response, UrlError> {
        let has_proxy = self.config.proxy.is_some();
        if let Some(name) = target.url().domain()
            && has_proxy
            && !self.guard.is_named(&Host::Domain(name.to_owned()))
        {
            // Behind a proxy this machine may know no outside names, so only a refusal counts.
            if let Err(refusal @ UrlError { code: ErrorCode::BlockedHost, .. }) =
                self.resolver.vetted_addresses(name).await
            {
                return Err(refusal);
            }
        }
        let sent = self.client.get(target.url().clone()).headers(headers).send().await;
        sent.map_err(|error| fault::of_request(&error, has_proxy))
    }
}

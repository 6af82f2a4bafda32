//! The DynamoDB client that the rate limits and the cache share. Both can do without it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use aws_config::BehaviorVersion;
use aws_config::retry::RetryConfig;
use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::error::ProvideErrorMetadata;
use aws_smithy_http_client::tls::Provider;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;

use crate::time::Millis;

/// A frozen Lambda can trust no connection that has been idle for long.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(20);
/// Well within the time that a call is given.
const MAX_RETRY_WAIT: Duration = Duration::from_millis(20);
/// After a failure a table is left alone for this long, so that an outage does not slow every request.
const PAUSE_MS: u64 = 5000;

/// `None` where no region is set.
pub(crate) async fn connect(endpoint: Option<String>) -> Option<Client> {
    #[allow(deprecated, reason = "the same provider as the engine's")]
    let provider = Provider::Rustls(CryptoMode::Ring);
    let http = aws_smithy_http_client::Builder::new().pool_idle_timeout(IDLE_CONNECTION_LIFE).tls_provider(provider);
    let shared = aws_config::defaults(BehaviorVersion::latest()).http_client(http.build_https()).load().await;
    shared.region()?;
    // A connection that was reset while idle says nothing about the table. Only one retry, because an increment whose
    // answer was lost counts again.
    let retry = RetryConfig::standard().with_max_attempts(2).with_max_backoff(MAX_RETRY_WAIT);
    let mut config = aws_sdk_dynamodb::config::Builder::from(&shared).retry_config(retry);
    // Set even when there is none, as the SDK would take an empty variable for an address.
    config.set_endpoint_url(endpoint);
    Some(Client::from_conf(config.build()))
}

/// Why a call failed, fit for a log.
pub(crate) fn reason(error: &impl ProvideErrorMetadata) -> String {
    error.code().unwrap_or("NoAnswerOrNoCredentials").to_owned()
}

/// Gives each call to a table a time limit, and makes none for a while after one has failed.
pub(crate) struct Breaker {
    timeout: Duration,
    paused_until: AtomicU64,
}

impl Breaker {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, paused_until: 0.into() }
    }

    pub async fn call<T>(&self, now: Millis, call: impl Future<Output = Result<T, String>>) -> Result<T, String> {
        if now < self.paused_until.load(Ordering::Relaxed) {
            return Err("RestingAfterFailure".into());
        }
        let outcome = tokio::time::timeout(self.timeout, call).await.unwrap_or_else(|_| Err("Timeout".into()));
        if outcome.is_err() {
            self.paused_until.store(now + PAUSE_MS, Ordering::Relaxed);
        }
        outcome
    }
}

//! How an inspector reaches the network, and within what limits.

use std::net::SocketAddr;
use std::time::Duration;

use http::{HeaderMap, HeaderValue};
use url::{Host, Url};
use urlmeta_model::PRODUCT;

/// The default is safe on a public server: only public hosts, on ports 80 and 443.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// For one URL, from when it gets its slot: DNS, hops, body and probe.
    pub fetch_timeout: Duration,
    /// After decompression.
    pub max_html_bytes: usize,
    pub max_redirects: usize,
    /// URLs at a time in one batch.
    pub concurrency: usize,
    /// Requests at a time to one host in one batch.
    pub host_concurrency: usize,

    /// Opens loopback, private, unique-local and carrier-grade NAT addresses, and all ports.
    pub allow_private: bool,
    /// Opens the same for these hosts alone.
    pub named_hosts: Vec<Host>,
    /// Stays closed whatever else is open. An unspecified address closes the port on every host.
    pub never_open: Option<SocketAddr>,
    /// For a person's own machine: names resolve as in other programs, and `localhost:3000` means `http://`.
    pub local: bool,

    /// PEM files of certificates to trust beside the system's.
    pub extra_certificates: Vec<Vec<u8>>,
    /// The proxy resolves names itself, so connections are not pinned to the vetted address.
    pub proxy: Option<Url>,
    /// Makes no request at all.
    pub offline: bool,
    pub user_agent: HeaderValue,
    /// Sent to the origin of the URL as given, and to no other.
    pub headers: HeaderMap,
}

impl Default for Config {
    fn default() -> Self {
        let user_agent =
            format!("Mozilla/5.0 (compatible; {PRODUCT}/{}; link preview check)", env!("CARGO_PKG_VERSION"));
        Self {
            fetch_timeout: Duration::from_secs(10),
            max_html_bytes: 2 * 1024 * 1024,
            max_redirects: 5,
            concurrency: 20,
            host_concurrency: 5,
            allow_private: false,
            named_hosts: Vec::new(),
            never_open: None,
            local: false,
            extra_certificates: Vec::new(),
            proxy: None,
            offline: false,
            user_agent: user_agent.try_into().expect("the product and version are ASCII"),
            headers: HeaderMap::new(),
        }
    }
}

/// Why an inspector could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Holds the index in [`Config::extra_certificates`].
    #[error("it holds no readable certificate in PEM or DER form")]
    Certificate(usize),
    #[error("the HTTP client could not be set up: {0}")]
    Client(String),
}

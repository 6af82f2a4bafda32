//! The answers of the routes that fetch nothing.

use serde::{Deserialize, Serialize};

/// The service's description of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Info {
    /// The product's name.
    pub name: String,
    /// The release that is running, such as `0.1.0`.
    pub version: String,
    /// What the service does, in a sentence.
    pub description: String,
    /// Every route.
    pub endpoints: Vec<Endpoint>,
    /// The limits in force.
    pub limits: InfoLimits,
    /// Whether this server may read private addresses, as a development one does.
    pub allows_private_addresses: bool,
    /// Whether the routes that fetch want an `X-Api-Key`.
    #[serde(default)]
    pub requires_api_key: bool,
}

/// One route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Endpoint {
    /// The HTTP method, in upper case.
    pub method: String,
    /// The path, such as `/health`.
    pub path: String,
    /// What the route does.
    pub description: String,
}

/// The limits in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InfoLimits {
    /// The most URLs that one request may hold.
    pub max_urls_per_request: usize,
    /// The time for one URL, with its redirects and image.
    pub fetch_timeout_ms: u64,
    /// The time for all the URLs of one request.
    pub batch_timeout_ms: u64,
    /// The most HTML that is read from a page, after decompression.
    pub max_html_bytes: usize,
    /// The memory for bodies, decoders and parsed values, over all requests.
    #[serde(default)]
    pub max_memory_bytes: usize,
    /// The most redirects that are followed for one URL.
    pub max_redirects: usize,
    /// How many URLs of one request are read at a time.
    pub fetch_concurrency: usize,
    /// How many requests go to one host at a time.
    pub fetch_host_concurrency: usize,
    /// The length of a rate-limit window, which starts at a client's first request.
    pub rate_limit_window_ms: u64,
    /// The most requests that a client may make in one window.
    pub rate_limit_max: u64,
}

/// A sign of life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Health {
    /// Always `ok`.
    pub status: String,
    /// How long this process has been running.
    pub uptime_seconds: u64,
    /// The server's time, in ISO 8601 and UTC.
    pub timestamp: String,
}

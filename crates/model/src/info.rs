//! The answers of the routes that fetch nothing.

use serde::{Deserialize, Serialize};

/// The service's description of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Info {
    pub name: String,
    pub version: String,
    pub description: String,
    pub endpoints: Vec<Endpoint>,
    pub limits: InfoLimits,
    /// Whether this server may read private addresses, as a development one does.
    pub allows_private_addresses: bool,
}

/// One route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Endpoint {
    pub method: String,
    pub path: String,
    pub description: String,
}

/// The limits in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InfoLimits {
    pub max_urls_per_request: usize,
    pub fetch_timeout_ms: u64,
    pub batch_timeout_ms: u64,
    pub max_html_bytes: usize,
    pub max_redirects: usize,
    pub fetch_concurrency: usize,
    pub fetch_host_concurrency: usize,
    pub rate_limit_window_ms: u64,
    pub rate_limit_max: u64,
}

/// A sign of life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Health {
    /// Always `ok`.
    pub status: String,
    pub uptime_seconds: u64,
    /// ISO 8601, in UTC.
    pub timestamp: String,
}

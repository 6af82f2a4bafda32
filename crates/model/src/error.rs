//! Why one URL failed, and why a whole request did.

use serde::{Deserialize, Serialize};

use crate::wire_enum;

wire_enum! {
    /// Why one URL failed.
    ErrorCode {
        InvalidUrl = "INVALID_URL",
        UnsupportedProtocol = "UNSUPPORTED_PROTOCOL",
        BlockedPort = "BLOCKED_PORT",
        BlockedHost = "BLOCKED_HOST",
        DnsError = "DNS_ERROR",
        ConnectionRefused = "CONNECTION_REFUSED",
        Timeout = "TIMEOUT",
        TooManyRedirects = "TOO_MANY_REDIRECTS",
        HttpError = "HTTP_ERROR",
        UnsupportedContentType = "UNSUPPORTED_CONTENT_TYPE",
        ResponseTooLarge = "RESPONSE_TOO_LARGE",
        NetworkError = "NETWORK_ERROR",
    }
}

/// What happened to one URL, and what to try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct UrlError {
    pub code: ErrorCode,
    pub message: String,
    /// The site's HTTP status, with `HTTP_ERROR`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
}

impl UrlError {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), status: None }
    }
}

wire_enum! {
    /// Why a request failed as a whole.
    RequestErrorCode {
        InvalidRequest = "INVALID_REQUEST",
        Forbidden = "FORBIDDEN",
        NotFound = "NOT_FOUND",
        MethodNotAllowed = "METHOD_NOT_ALLOWED",
        PayloadTooLarge = "PAYLOAD_TOO_LARGE",
        RateLimited = "RATE_LIMITED",
        InternalError = "INTERNAL_ERROR",
        Unavailable = "UNAVAILABLE",
    }
}

impl RequestErrorCode {
    pub fn http_status(self) -> u16 {
        match self {
            Self::InvalidRequest => 400,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::PayloadTooLarge => 413,
            Self::RateLimited => 429,
            Self::InternalError => 500,
            Self::Unavailable => 503,
        }
    }
}

/// What was wrong with a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct RequestError {
    pub code: RequestErrorCode,
    pub message: String,
    /// Equal to the `Retry-After` header, with 429 and 503.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after_seconds: Option<u64>,
}

/// The body of every answer that is not 2xx.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ErrorBody {
    pub error: RequestError,
}

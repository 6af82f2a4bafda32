//! The answer to a request that fails as a whole.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use urlmeta_model::{ErrorBody, RequestError, RequestErrorCode};

/// Becomes `{error: {code, message}}` with the code's status.
#[derive(Debug)]
pub struct ApiError(RequestError);

impl ApiError {
    /// An error whose `message` tells the caller what was wrong and what to try.
    pub fn new(code: RequestErrorCode, message: impl Into<String>) -> Self {
        Self(RequestError { code, message: message.into(), retry_after_seconds: None })
    }

    /// Tells the caller when to try again, in the body and in `Retry-After`.
    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after_seconds = Some(seconds);
        self
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry_after = self.0.retry_after_seconds.map(|seconds| [(RETRY_AFTER, seconds)]);
        (status, retry_after, Json(ErrorBody { error: self.0 })).into_response()
    }
}

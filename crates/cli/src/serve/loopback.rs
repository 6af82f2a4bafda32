//! Keeps a server that may read private addresses to callers on its own machine.

use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use url::Url;
use urlmeta_api::ApiError;
use urlmeta_model::{RequestErrorCode, address};

/// A page whose own name was rebound to 127.0.0.1 could otherwise read the private network through this server.
pub async fn require_loopback_host(request: Request, next: Next) -> Response {
    if has_loopback_host(request.headers()) {
        return next.run(request).await;
    }
    let message = "With --allow-private the server answers only to localhost and loopback addresses.";
    ApiError::new(RequestErrorCode::Forbidden, message).into_response()
}

pub fn has_loopback_host(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(HOST).and_then(|host| host.to_str().ok()) else { return false };
    let Ok(origin) = Url::parse(&format!("http://{host}")) else { return false };
    origin.username().is_empty() && origin.host().is_some_and(|host| address::is_loopback(&host))
}

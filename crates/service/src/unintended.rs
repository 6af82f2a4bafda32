//! Turns away requests that nobody meant to make.

use axum::http::HeaderMap;
use axum::http::header::{ORIGIN, USER_AGENT};
use urlmeta_api::{ApiError, Settings, is_allowed_origin};
use urlmeta_model::PRODUCT;
use urlmeta_model::RequestErrorCode::Forbidden;

pub(crate) fn refuse(headers: &HeaderMap, settings: &Settings) -> Result<(), ApiError> {
    if headers.get_all(USER_AGENT).iter().any(|agent| names_urlmeta(agent.as_bytes())) {
        let message = "urlmeta does not answer its own user agent, so that it cannot be made to call itself. Send another User-Agent.";
        return Err(ApiError::new(Forbidden, message));
    }
    let is = |name: &str, value: &str| headers.get(name).is_some_and(|sent| sent == value);
    let is_listed = headers.get(ORIGIN).is_some_and(|origin| is_allowed_origin(settings, origin));
    if is("sec-fetch-site", "cross-site") && !is_listed && !is("sec-fetch-user", "?1") {
        let message =
            "Pages on other sites may not call this API. Its operator can list your origin in ALLOWED_ORIGINS.";
        return Err(ApiError::new(Forbidden, message));
    }
    Ok(())
}

/// The whole token, so that a client called `urlmeta-python` is welcome.
fn names_urlmeta(user_agent: &[u8]) -> bool {
    let mut tokens = user_agent.split(|byte| b" \t;,()".contains(byte));
    tokens.any(|token| {
        token.split(|&byte| byte == b'/').next().is_some_and(|name| name.eq_ignore_ascii_case(PRODUCT.as_bytes()))
    })
}

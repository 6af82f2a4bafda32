//! The routes that fetch nothing.

use std::time::Instant;

use axum::http::header::VARY;
use axum::routing::get;
use axum::{Json, Router};
use jiff::Timestamp;
use urlmeta_model::{Endpoint, Health, Info, PRODUCT};

use crate::{Settings, openapi};

/// The routes `/`, `/info`, `/health`, `/healthz` and `/openapi.json`. Pass them to [`finish`](crate::finish) to serve them.
pub fn router(settings: &Settings) -> Router {
    let started = Instant::now();
    let health = get(async move || {
        let timestamp = format!("{:.3}", Timestamp::now());
        Json(Health { status: "ok".into(), uptime_seconds: started.elapsed().as_secs(), timestamp })
    });
    let info = info(settings);
    let limits = settings.limits.clone();
    let root = info.clone();
    Router::new()
        .route("/", get(async move || ([(VARY, "Accept")], Json(root))))
        .route("/info", get(async move || Json(info)))
        .route("/health", health.clone())
        .route("/healthz", health)
        .route("/openapi.json", get(async move || Json(openapi::document(&limits))))
}

fn info(settings: &Settings) -> Info {
    let endpoint = |route: &openapi::Route| Endpoint {
        method: route.method.into(),
        path: route.path.into(),
        description: route.summary.into(),
    };
    let mut info = Info::default();
    info.name = PRODUCT.into();
    info.version = env!("CARGO_PKG_VERSION").into();
    info.description = openapi::DESCRIPTION.into();
    info.endpoints = openapi::ROUTES.iter().map(endpoint).collect();
    info.limits = settings.limits.clone();
    info.allows_private_addresses = settings.allow_private;
    info.requires_api_key = settings.requires_api_key;
    info
}

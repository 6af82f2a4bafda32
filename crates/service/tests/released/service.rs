//! urlmeta-service.

use std::time::Instant;

use axum::{Extension, Router};
use urlmeta_api::Settings;
use urlmeta_core::SetupError;
use urlmeta_model::{Answer, ErrorCode, UrlResult};
use urlmeta_service::{Deadline, StartError};
use urlmeta_testkit::{Reply, Site, call, lookup};

use crate::traits::{error_message, has_auto_traits};

fn router(settings: &Settings) -> impl Future<Output = Result<Router, StartError>> + Send {
    urlmeta_service::router(settings)
}

#[tokio::test]
async fn the_route_answers_and_obeys_a_deadline() {
    let site = Site::serving(Reply::html("<title>Tides</title>")).await;
    let settings = Settings::from_lookup(lookup(&[("APP_ENV", "test"), ("ALLOW_PRIVATE_ADDRESSES", "true")])).unwrap();
    let app = router(&settings).await.unwrap();
    let line = format!("GET /fetch-metadata?url={}", site.url("/"));
    let answer: Answer = serde_json::from_value(call(&app, &line, &[], "").await.json).unwrap();
    assert!(matches!(&answer.results[..], [UrlResult::Page(page)] if page.metadata.title == "Tides"));

    let now = Instant::now();
    let deadline = Deadline(now);
    has_auto_traits(&deadline);
    let late_app = app.layer(Extension(deadline));
    let Deadline(instant) = deadline;
    assert_eq!(instant, now);
    let late: Answer = serde_json::from_value(call(&late_app, &line, &[], "").await.json).unwrap();
    assert!(matches!(&late.results[..], [UrlResult::Failure(failure)] if failure.error.code == ErrorCode::Timeout));
}

#[test]
fn start_errors() {
    let error = StartError::from(SetupError::Certificate(1));
    has_auto_traits(&error);
    assert!(matches!(error, StartError::Inspector(SetupError::Certificate(1))));
    assert!(error_message(StartError::NoRegion).contains("AWS_REGION"));
}

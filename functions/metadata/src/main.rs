//! The Lambda function for `/fetch-metadata`, `/unfurl` and `/pages`.

#[cfg(not(panic = "unwind"))]
compile_error!("panics must unwind, or one bad request would cost the whole process");

use std::net::SocketAddr;
use std::time::{Duration, Instant, SystemTime};

use axum::extract::{ConnectInfo, Request};
use lambda_http::RequestExt;
use lambda_http::request::RequestContext;
use lambda_runtime::Error;
use urlmeta_api::Settings;
use urlmeta_service::Deadline;

/// Kept back from the invocation's time, to finish parsing and send the answer.
const ANSWER_TIME: Duration = Duration::from_millis(1500);

/// The system's allocator hands each page's buffers back to the kernel, and then pays to have them again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
/// By default it keeps freed memory for a second, in which one batch of large pages can add half to the peak.
const KEEP_FREED_MS: std::ffi::c_long = 10;

#[tokio::main]
async fn main() -> Result<(), Error> {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, KEEP_FREED_MS);
    urlmeta_api::init_logging();
    let settings = Settings::from_env().map_err(|error| error.to_string())?;
    let routes = urlmeta_service::router(&settings).await.map_err(|error| error.to_string())?;
    let routes = routes.layer(axum::middleware::map_request(add_peer_and_deadline));
    urlmeta_lambda::run(urlmeta_api::finish(routes, &settings)).await
}

async fn add_peer_and_deadline(mut request: Request) -> Request {
    if let Some(RequestContext::ApiGatewayV2(gateway)) = request.request_context_ref()
        && let Some(peer) = gateway.http.source_ip.as_ref().and_then(|address| address.parse().ok())
    {
        request.extensions_mut().insert(ConnectInfo(SocketAddr::new(peer, 0)));
    }
    if let Some(invocation) = request.lambda_context_ref() {
        let time_left = invocation.deadline().duration_since(SystemTime::now()).unwrap_or_default();
        request.extensions_mut().insert(Deadline(Instant::now() + time_left.saturating_sub(ANSWER_TIME)));
    }
    request
}

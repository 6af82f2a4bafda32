//! Keeps fetching apart from answering.

use std::io;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;
use urlmeta_api::ApiError;
use urlmeta_model::RequestErrorCode;

use super::memory;

/// Runs `routes` on threads of their own. The HTTP library parses a stranger's headers and frames where it reads them,
/// and that must not delay `/health` or a 503.
pub fn on_own_threads(routes: Router) -> io::Result<Router> {
    // Enough for the inspector's jobs and one answer being written. Tokio would start many more and take them in turn,
    // so that each job found its thread's memory gone from the processor's cache.
    let blocking_threads = std::thread::available_parallelism().map_or(1, usize::from) + 2;
    let runtime = Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(blocking_threads)
        .on_thread_park(memory::give_back)
        .build()?;
    // It lasts as long as the process, and dropping it inside another runtime would panic.
    let runtime: &Runtime = Box::leak(Box::new(runtime));
    runtime.spawn(memory::give_back_regularly());
    Ok(routes.layer(middleware::from_fn_with_state(runtime.handle().clone(), run_there)))
}

async fn run_there(State(runtime): State<Handle>, request: Request, next: Next) -> Response {
    // A client that leaves stops its work.
    let task = AbortOnDropHandle::new(runtime.spawn(next.run(request).in_current_span()));
    match task.await {
        Ok(response) => response,
        Err(_) => ApiError::new(RequestErrorCode::InternalError, "urlmeta failed on this request.").into_response(),
    }
}

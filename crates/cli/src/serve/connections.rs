//! Accepts connections until told to stop, then lets the open ones finish.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use crate::signals::stop_signal;

/// For a client to send its headers, to take more of an answer, or to start another request.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
/// More than the links that may be waiting, so that those never take all of them.
const MAX_CONNECTIONS: usize = 1280;
/// Beyond those, this many get one quick answer. Further clients wait in the system's queue.
const MAX_EXTRA_CONNECTIONS: usize = 256;
const EXTRA_CLIENT_TIMEOUT: Duration = Duration::from_secs(1);
/// For the connections, and those that their work opens. Many systems start a process with 1,024.
const WANTED_DESCRIPTORS: u64 = 8192;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// `when_full` answers the connections that are over the limit.
pub async fn serve(
    listener: TcpListener,
    app: Router,
    when_full: Router,
    stop: impl Future<Output = ()>,
    drain_time: Duration,
) -> io::Result<()> {
    // Where the system allows no more, accepting waits for some to come back.
    let _ = rlimit::increase_nofile_limit(WANTED_DESCRIPTORS);
    let open = GracefulShutdown::new();
    let regular_slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let all_slots = Arc::new(Semaphore::new(MAX_CONNECTIONS + MAX_EXTRA_CONNECTIONS));

    let accept = async {
        loop {
            let slot = all_slots.clone().acquire_owned().await;
            let Ok((socket, peer)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            };
            let regular_slot = regular_slots.clone().try_acquire_owned().ok();
            let is_regular = regular_slot.is_some();
            let routes = if is_regular { &app } else { &when_full };
            let timeout = if is_regular { CLIENT_TIMEOUT } else { EXTRA_CLIENT_TIMEOUT };
            let service = routes.clone().map_request(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                request
            });
            let _ = socket.set_nodelay(true);
            let mut socket = TimeoutWriter::new(socket);
            socket.set_timeout(Some(timeout));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(timeout).keep_alive(is_regular);
            let connection =
                open.watch(http.serve_connection(TokioIo::new(Box::pin(socket)), TowerToHyperService::new(service)));
            tokio::spawn(async move {
                // A client that goes away is no fault of the server's.
                let _ = connection.await;
                drop(regular_slot);
                drop(slot);
            });
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    let second_stop = stop_signal()?;
    drop(listener);
    tracing::info!("draining");
    tokio::select! {
        _ = tokio::time::timeout(drain_time, open.shutdown()) => {}
        () = second_stop => {}
    }
    Ok(())
}

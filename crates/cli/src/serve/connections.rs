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
use tower::ServiceExt;

use crate::signals::stop_signal;

/// Also how long an idle connection is kept.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// Further clients wait in the system's queue.
const MAX_CONNECTIONS: usize = 512;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub async fn serve(
    listener: TcpListener,
    app: Router,
    stop: impl Future<Output = ()>,
    drain_time: Duration,
) -> io::Result<()> {
    let (open, room) = (GracefulShutdown::new(), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    let accept = async {
        loop {
            let place = room.clone().acquire_owned().await;
            let Ok((socket, peer)) = listener.accept().await else {
                // Out of descriptors, most likely; some come back as requests end.
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            };
            let _ = socket.set_nodelay(true);
            let service = app.clone().map_request(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                request
            });
            let connection = open.watch(http.serve_connection(TokioIo::new(socket), TowerToHyperService::new(service)));
            tokio::spawn(async move {
                // A client that goes away is no fault of the server's.
                let _ = connection.await;
                drop(place);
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

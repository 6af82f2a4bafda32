//! TLS against a local server with a test authority.

use std::sync::Arc;

use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use rstest::rstest;
use rustls::ServerConfig;
use tokio_rustls::TlsAcceptor;
use urlmeta_core::{Inspector, SetupError};
use urlmeta_model::{ErrorCode, Options, Page, UrlError};
use urlmeta_testkit::{Authority, Reply, Site};

use crate::{fetch, open_config, run};

async fn over_tls(server: fn(&Authority) -> ServerConfig) -> Result<Page, UrlError> {
    let authority = Authority::generate();
    let site = Site::with_tls(server(&authority)).await;
    site.route("/", Reply::html("<title>Sealed</title>"));
    let mut config = open_config();
    config.extra_certificates.push(authority.root_pem());
    // No scheme, so this also shows that https is the default.
    run(config, Options::default(), format!("localhost:{}", site.address.port())).await
}

#[tokio::test]
async fn reads_a_page_with_a_trusted_chain() {
    let page = over_tls(|authority| authority.valid_for("localhost")).await.unwrap();
    assert!(page.metadata.title == "Sealed" && page.final_url.starts_with("https://localhost:"));
}

#[rstest]
#[case(|authority: &Authority| authority.expired_for("localhost"), "expired")]
#[case(|authority: &Authority| authority.valid_for("other.test"), "wrong name")]
#[case(|authority: &Authority| authority.without_intermediate_for("localhost"), "incomplete chain")]
#[case(|_: &Authority| Authority::generate().valid_for("localhost"), "certificate")]
#[tokio::test]
async fn says_what_is_wrong_with_a_certificate(#[case] server: fn(&Authority) -> ServerConfig, #[case] phrase: &str) {
    let error = over_tls(server).await.unwrap_err();
    assert!(error.code == ErrorCode::NetworkError && error.message.contains(phrase), "{error:?}");
}

#[tokio::test]
async fn speaks_http2_and_probes_the_image_on_the_same_connection() {
    let (authority, listener) = (Authority::generate(), tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (mut server, url) = (authority.valid_for("127.0.0.1"), format!("https://{}/", listener.local_addr().unwrap()));
    server.alpn_protocols = vec![b"h2".into()];
    let answer = async |request: http::Request<_>| {
        let body = if request.uri().path() == "/" {
            "<title>Second</title><meta property=og:image content=a.svg>"
        } else {
            "<svg width=12 height=6>"
        };
        http::Response::builder().header("content-type", "text/html").body(body.to_owned())
    };
    tokio::spawn(async move {
        let socket = TlsAcceptor::from(Arc::new(server)).accept(listener.accept().await.unwrap().0).await.unwrap();
        http2::Builder::new(TokioExecutor::new()).serve_connection(TokioIo::new(socket), service_fn(answer)).await
    });
    let mut config = open_config();
    config.extra_certificates.push(authority.root_pem());
    let page = run(config, Options::default(), url).await.unwrap();
    assert_eq!((page.metadata.title.as_str(), page.audit.image.unwrap().width), ("Second", Some(12)));
}

#[tokio::test]
async fn says_when_a_server_speaks_no_tls() {
    let site = Site::start().await;
    let error = fetch(format!("https://{}/", site.address)).await.unwrap_err();
    assert!(error.code == ErrorCode::NetworkError && error.message.contains("http://"), "{error:?}");
}

#[test]
fn a_file_without_a_certificate_is_refused() {
    let mut config = open_config();
    config.extra_certificates = vec![Authority::generate().root_pem(), b"not a certificate".into()];
    assert!(matches!(Inspector::new(config), Err(SetupError::Certificate(1))));
}

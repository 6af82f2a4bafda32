//! TLS against a local server with a test authority.

use rstest::rstest;
use rustls::ServerConfig;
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

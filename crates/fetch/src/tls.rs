//! Which certificates are trusted.

use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};

use crate::SetupError;
use crate::config::Config;

/// Trusts the system's roots, or Mozilla's where it has none, and the extra certificates.
pub(crate) fn client_config(settings: &Config) -> Result<ClientConfig, SetupError> {
    let mut roots = RootCertStore::empty();
    // Reading the system's roots takes as long as reading a dozen pages.
    if !settings.offline {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    }
    // Windows fetches a root only when one of its own programs first needs it, so its store can lack a valid one.
    if roots.is_empty() || cfg!(windows) {
        roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
    }
    for (index, file) in settings.extra_certificates.iter().enumerate() {
        let pem = CertificateDer::pem_slice_iter(file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file)).flatten();
        let (added, _) = roots.add_parsable_certificates(pem.chain([CertificateDer::from(file.clone())]));
        if added == 0 {
            return Err(SetupError::Certificate(index));
        }
    }
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is small and quick to start and to build")]
    let provider = rustls::crypto::ring::default_provider();
    let mut config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| SetupError::Client(error.to_string()))?
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(config)
}

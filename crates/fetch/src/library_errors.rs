//! Finds the cause in the HTTP library's errors.

use std::error::Error;
use std::io::{self, ErrorKind};

use rustls::CertificateError;

use crate::FetchError;
use crate::error::TlsFault;

pub(crate) fn to_fetch_error(error: &reqwest::Error, has_proxy: bool) -> FetchError {
    // The resolver's own error comes back through the library.
    if let Some(own) = cause::<FetchError>(error) {
        return own.clone();
    }
    if let Some(tls) = cause::<rustls::Error>(error) {
        return FetchError::Tls(tls_fault(tls));
    }
    if has_proxy && error.is_connect() {
        return FetchError::ProxyFailed;
    }
    let kinds = causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind);
    match kinds.last() {
        Some(ErrorKind::ConnectionRefused) => FetchError::ConnectionRefused,
        Some(ErrorKind::TimedOut) => FetchError::NoAnswer,
        Some(ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::AddrNotAvailable) => {
            FetchError::NoRoute
        }
        Some(_) => FetchError::ConnectionBroken,
        None if error.is_builder() => FetchError::Unsendable,
        None => FetchError::InvalidHttp,
    }
}

fn tls_fault(error: &rustls::Error) -> TlsFault {
    use CertificateError::*;
    match error {
        rustls::Error::InvalidCertificate(Expired | ExpiredContext { .. }) => TlsFault::Expired,
        rustls::Error::InvalidCertificate(NotValidYet | NotValidYetContext { .. }) => TlsFault::NotYetValid,
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => TlsFault::WrongName,
        rustls::Error::InvalidCertificate(UnknownIssuer) => TlsFault::UnknownIssuer,
        rustls::Error::InvalidCertificate(_) => TlsFault::OtherCertificateFault,
        rustls::Error::InvalidMessage(_) => TlsFault::NotTls,
        _ => TlsFault::Handshake,
    }
}

fn cause<'a, T: Error + 'static>(error: &'a (dyn Error + 'static)) -> Option<&'a T> {
    causes(error).find_map(|cause| cause.downcast_ref())
}

/// `io::Error::source` skips the error that it wraps, so that one is taken out by hand.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &(dyn Error + 'static)),
        None => error.source(),
    })
}

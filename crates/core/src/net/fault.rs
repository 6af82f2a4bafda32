//! Turns the libraries' errors into a code and a sentence of our own, which never holds an address.

use std::error::Error;
use std::io::{self, ErrorKind};

use rustls::CertificateError;
use urlmeta_model::{ErrorCode, UrlError};

const BROKEN_CONNECTION: &str = "The connection was closed or reset before the answer was complete. Try again; if it lasts, the site or its firewall may be dropping automated requests.";

pub(super) fn of_request(error: &reqwest::Error, has_proxy: bool) -> UrlError {
    if let Some(own) = cause::<UrlError>(error) {
        return own.clone();
    }
    if let Some(tls) = cause::<rustls::Error>(error) {
        return UrlError::new(ErrorCode::NetworkError, tls_message(tls));
    }
    let kinds = causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind);
    let (code, message) = match kinds.last() {
        _ if has_proxy && error.is_connect() => (
            ErrorCode::NetworkError,
            "No connection could be made through the proxy. Check its address, and that it allows this site.",
        ),
        Some(ErrorKind::ConnectionRefused) => (
            ErrorCode::ConnectionRefused,
            "The server refused the connection. Check that the site is running, and the address's port and scheme.",
        ),
        Some(ErrorKind::TimedOut) => {
            (ErrorCode::Timeout, "The server did not answer. The site may be slow or down; try again later.")
        }
        Some(ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable | ErrorKind::AddrNotAvailable) => (
            ErrorCode::NetworkError,
            "There is no route to this server. If the host has only an IPv6 address, give it an IPv4 one too.",
        ),
        Some(_) => (ErrorCode::NetworkError, BROKEN_CONNECTION),
        None if error.is_builder() => (
            ErrorCode::InvalidUrl,
            "The address cannot be sent in an HTTP request. Check it for unusual characters, or shorten it.",
        ),
        None => (
            ErrorCode::NetworkError,
            "The server closed the connection without a valid HTTP answer. Try again, and check that the address is a web site's.",
        ),
    };
    UrlError::new(code, message)
}

pub(super) fn of_body(error: io::Error) -> UrlError {
    match cause::<reqwest::Error>(&error) {
        Some(_) => UrlError::new(ErrorCode::NetworkError, BROKEN_CONNECTION),
        None => undecodable(),
    }
}

pub(super) fn undecodable() -> UrlError {
    let message = "The answer could not be decompressed as its Content-Encoding header says. Check the compression settings of the server and its CDN.";
    UrlError::new(ErrorCode::NetworkError, message)
}

fn tls_message(error: &rustls::Error) -> &'static str {
    use CertificateError::*;
    match error {
        rustls::Error::InvalidCertificate(fault) => match fault {
            Expired | ExpiredContext { .. } => "The site's TLS certificate has expired. Renew it.",
            NotValidYet | NotValidYetContext { .. } => {
                "The site's TLS certificate is not valid yet. Check its start date, and the clock of the machine that issued it."
            }
            NotValidForName | NotValidForNameContext { .. } => {
                "The site's TLS certificate is for the wrong name. Issue one that lists this host name."
            }
            UnknownIssuer => {
                "The site's TLS certificate has an incomplete chain or an untrusted issuer. Serve the intermediate certificates with it: browsers find missing ones, but crawlers do not."
            }
            _ => {
                "The site's TLS certificate is self-signed or otherwise not valid. Use one from a public certificate authority."
            }
        },
        rustls::Error::InvalidMessage(_) => {
            "The server does not speak TLS at this address. Try it with http:// instead of https://."
        }
        _ => {
            "The TLS handshake failed. Check that the server has a certificate for this host name and offers TLS 1.2 or later."
        }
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

//! Decides which hosts, ports and addresses may be reached.

use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};

use ipnet::{IpNet, Ipv4Net, Ipv6Net};
use url::{Host, Url};
use urlmeta_model::address;

use crate::classify::{Class, classify, innermost};
use crate::{Config, FetchError};

pub(crate) struct Guard {
    /// Private addresses within these networks are allowed. If there are any, so is every port.
    pub(crate) opened: Vec<IpNet>,
    named_hosts: HashSet<Host>,
    never_open: Option<SocketAddr>,
}

/// Only the guard can make one, and only this can be fetched.
pub(crate) struct Vetted<'a>(&'a Url);

impl Vetted<'_> {
    pub fn url(&self) -> &Url {
        self.0
    }
}

impl Guard {
    pub fn new(config: &Config) -> Self {
        let everywhere = vec![Ipv4Net::default().into(), Ipv6Net::default().into()];
        Self {
            opened: if config.allow_private { everywhere } else { Vec::new() },
            named_hosts: config.named_hosts.iter().cloned().collect(),
            never_open: config.never_open,
        }
    }

    /// All that can be judged without DNS. A name's addresses are judged as the connection is made.
    pub fn vet<'a>(&self, url: &'a Url) -> Result<Vetted<'a>, FetchError> {
        address::check(url).map_err(FetchError::Address)?;
        let (Some(host), Some(port)) = (url.host(), url.port_or_known_default()) else {
            return Err(FetchError::ReservedAddress);
        };
        let host = host.to_owned();
        let is_open = !self.opened.is_empty() || self.is_named(&host);
        if !is_open && port != 80 && port != 443 {
            return Err(FetchError::BlockedPort(port));
        }
        let literal = match &host {
            Host::Domain(name) if address::is_localhost(name) && !is_open => return Err(FetchError::PrivateAddress),
            Host::Domain(_) => None,
            Host::Ipv4(address) => Some(IpAddr::from(*address)),
            Host::Ipv6(address) => Some(IpAddr::from(*address)),
        };
        // The resolver is not told the port, so on the closed port no name is trusted to point elsewhere.
        let is_closed = |closed: SocketAddr| {
            closed.port() == port
                && (closed.ip().is_unspecified()
                    || literal.is_none_or(|address| innermost(address) == innermost(closed.ip())))
        };
        if is_open && self.never_open.is_some_and(is_closed) {
            return Err(FetchError::ReservedAddress);
        }
        self.vet_addresses(&host, literal.as_slice())?;
        Ok(Vetted(url))
    }

    /// If any address is refused, the host is.
    pub(crate) fn vet_addresses(&self, host: &Host, addresses: &[IpAddr]) -> Result<(), FetchError> {
        addresses.iter().try_for_each(|&address| match classify(address) {
            Class::Public => Ok(()),
            Class::Private if self.is_named(host) || self.opened.iter().any(|net| net.contains(&address)) => Ok(()),
            Class::Private => Err(FetchError::PrivateAddress),
            Class::Reserved => Err(FetchError::ReservedAddress),
        })
    }

    pub(crate) fn is_named(&self, host: &Host) -> bool {
        self.named_hosts.contains(host)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_model::ErrorCode::{self, *};
    use urlmeta_model::UrlError;

    use super::*;

    fn verdict(config: &Config, url: &str) -> Option<ErrorCode> {
        Guard::new(config).vet(&url.parse().unwrap()).err().map(|error| UrlError::from(&error).code)
    }

    #[rstest]
    #[case("https://example.com/", None, None)]
    #[case("http://example.com:443/", None, None)]
    #[case("http://example.com:8080/", Some(BlockedPort), None)]
    #[case("http://127.0.0.1:8080/", Some(BlockedPort), None)]
    #[case("http://2130706433/", Some(BlockedHost), None)]
    #[case("http://0x7f.1/", Some(BlockedHost), None)]
    #[case("http://app.LOCALHOST./", Some(BlockedHost), None)]
    #[case("http://[::ffff:10.0.0.1]/", Some(BlockedHost), None)]
    #[case("http://169.254.0.1/", Some(BlockedHost), Some(BlockedHost))]
    #[case("http://0.0.0.0/", Some(BlockedHost), Some(BlockedHost))]
    #[case("http://[fd00:ec2::1]/", Some(BlockedHost), Some(BlockedHost))]
    #[case("ftp://127.0.0.1:21/", Some(UnsupportedProtocol), Some(UnsupportedProtocol))]
    #[case("ftp://a:b@127.0.0.1:21/", Some(InvalidUrl), Some(InvalidUrl))]
    fn with_private_addresses_closed_and_open(
        #[case] url: &str,
        #[case] closed: Option<ErrorCode>,
        #[case] open: Option<ErrorCode>,
    ) {
        assert_eq!(verdict(&Config::default(), url), closed);
        assert_eq!(verdict(&Config { allow_private: true, ..Config::default() }, url), open);
    }

    #[rstest]
    #[case("http://localhost:3000/", None)]
    #[case("http://127.0.0.1/", Some(BlockedHost))]
    #[case("http://example.com:3000/", Some(BlockedPort))]
    #[case("http://169.254.0.1/", Some(BlockedHost))]
    fn naming_a_host_opens_that_host_alone(#[case] url: &str, #[case] expected: Option<ErrorCode>) {
        let named_hosts = ["localhost", "169.254.0.1"].map(|host| Host::parse(host).unwrap()).into();
        assert_eq!(verdict(&Config { named_hosts, ..Config::default() }, url), expected);
    }

    #[rstest]
    #[case("http://127.0.0.1:9001/", Some(BlockedHost))]
    #[case("http://[::ffff:127.0.0.1]:9001/", Some(BlockedHost))]
    #[case("http://localhost:9001/", Some(BlockedHost))]
    #[case("http://alias.example:9001/", Some(BlockedHost))]
    #[case("http://127.0.0.1:9002/", None)]
    fn the_runtime_api_never_opens(#[case] url: &str, #[case] expected: Option<ErrorCode>) {
        let config = Config { allow_private: true, never_open: "127.0.0.1:9001".parse().ok(), ..Config::default() };
        assert_eq!(verdict(&config, url), expected);
    }
}

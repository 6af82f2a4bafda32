//! Works out which client a request counts against, believing only what a trusted hop wrote.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;
use subtle::ConstantTimeEq;
use urlmeta_api::Settings;

/// CloudFront adds this header, holding `CLOUDFRONT_ORIGIN_SECRET`, to every request that it forwards.
const ORIGIN_SECRET_HEADER: &str = "x-origin-verify";
/// One household or office gets a /56 and can pick any address in it.
const IPV6_MASK: u128 = u128::MAX << (128 - 56);

/// Whose quota a bucket holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum QuotaKey {
    Client(IpAddr),
    /// A Cloudflare hop, with all the clients that it speaks for.
    Edge(IpAddr),
    /// An API key, by the start of its hash.
    Api([u8; 16]),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct QuotaKeys {
    pub client: QuotaKey,
    pub edge: Option<QuotaKey>,
}

pub(crate) fn identify(peer: IpAddr, headers: &HeaderMap, settings: &Settings) -> QuotaKeys {
    let forwarded: Vec<&[u8]> = headers
        .get_all("x-forwarded-for")
        .iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
        .collect();
    let viewer = cloudfront_viewer(headers, settings);
    let boundary = viewer.or_else(|| match settings.trust_proxy_hops {
        0 => Some(peer.to_canonical()),
        hops => {
            let trusted = forwarded.get(forwarded.len().checked_sub(hops)?..)?;
            trusted.iter().map(|entry| bare_address(entry)).collect::<Option<Vec<_>>>()?.first().copied()
        }
    });
    let edge = boundary.filter(|hop| settings.cloudflare_ranges.iter().any(|range| range.contains(hop)));
    if settings.proxy_diagnostics {
        tracing::info!(
            forwardedEntries = forwarded.len(),
            cloudflare = edge.is_some(),
            cloudfront = viewer.is_some(),
            "proxy diagnostics"
        );
    }
    let behind_edge = edge.and_then(|_| bare_address(only_value(headers, "cf-connecting-ip")?));
    QuotaKeys {
        client: QuotaKey::Client(network(behind_edge.or(boundary).unwrap_or(peer))),
        edge: edge.map(|hop| QuotaKey::Edge(network(hop))),
    }
}

fn cloudfront_viewer(headers: &HeaderMap, settings: &Settings) -> Option<IpAddr> {
    let secret = settings.origin_secret.as_ref().filter(|secret| !secret.is_empty())?;
    if !bool::from(only_value(headers, ORIGIN_SECRET_HEADER)?.ct_eq(secret.as_bytes())) {
        return None;
    }
    // It is `address:port`, and an IPv6 address has no brackets.
    let (address, _port) = str::from_utf8(only_value(headers, "cloudfront-viewer-address")?).ok()?.rsplit_once(':')?;
    bare_address(address.trim_matches(['[', ']']).as_bytes())
}

fn only_value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a [u8]> {
    let mut values = headers.get_all(name).iter();
    match (values.next(), values.next()) {
        (Some(only), None) => Some(only.as_bytes()),
        _ => None,
    }
}

fn bare_address(text: &[u8]) -> Option<IpAddr> {
    Some(str::from_utf8(text).ok()?.trim().parse::<IpAddr>().ok()?.to_canonical())
}

fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from(address.to_bits() & IPV6_MASK).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const PEER: &str = "198.51.100.1";
    const XFF: &str = "x-forwarded-for";
    const CF: &str = "cf-connecting-ip";
    const VIEWER: &str = "cloudfront-viewer-address";
    const SECRET: (&str, &str) = (ORIGIN_SECRET_HEADER, "sesame");

    #[rstest]
    #[case::forged_headers(0, &[(XFF, "203.0.113.1"), (CF, "203.0.113.2"), (VIEWER, "203.0.113.3:1")], PEER, None)]
    #[case::one_hop(1, &[(XFF, "203.0.113.7, 203.0.113.1")], "203.0.113.1", None)]
    #[case::two_hops_on_two_lines(2, &[(XFF, "junk, 203.0.113.1"), (XFF, "10.0.0.1")], "203.0.113.1", None)]
    #[case::too_few_entries(2, &[(XFF, "192.0.2.1"), (CF, "203.0.113.2")], PEER, None)]
    #[case::entry_with_a_port(1, &[(XFF, "203.0.113.1:80")], PEER, None)]
    #[case::junk_among_the_trusted(2, &[(XFF, "203.0.113.1, unknown")], PEER, None)]
    #[case::mapped(1, &[(XFF, "::ffff:cb00:7109")], "203.0.113.9", None)]
    #[case::ipv6_network(1, &[(XFF, "2001:DB8:0:1ff::2")], "2001:db8:0:100::", None)]
    #[case::cloudflare(1, &[(XFF, "192.0.2.1"), (CF, "203.0.113.2")], "203.0.113.2", Some("192.0.2.1"))]
    #[case::cloudflare_with_a_list(1, &[(XFF, "192.0.2.1"), (CF, "203.0.113.2, 203.0.113.3")], "192.0.2.1", Some("192.0.2.1"))]
    #[case::cloudflare_twice(1, &[(XFF, "192.0.2.1"), (CF, "203.0.113.2"), (CF, "203.0.113.3")], "192.0.2.1", Some("192.0.2.1"))]
    #[case::cloudfront(0, &[SECRET, (VIEWER, "203.0.113.3:4711")], "203.0.113.3", None)]
    #[case::cloudfront_ipv6(0, &[SECRET, (VIEWER, "2001:db8::1:4711")], "2001:db8::", None)]
    #[case::cloudfront_wrong_secret(0, &[(ORIGIN_SECRET_HEADER, "sesam"), (VIEWER, "203.0.113.3:1")], PEER, None)]
    #[case::cloudflare_before_cloudfront(0, &[SECRET, (VIEWER, "192.0.2.1:1"), (CF, "203.0.113.2")], "203.0.113.2", Some("192.0.2.1"))]
    fn identifies(
        #[case] hops: usize,
        #[case] sent: &[(&'static str, &str)],
        #[case] client: &str,
        #[case] edge: Option<&str>,
    ) {
        let mut settings = Settings::from_lookup(|_| None).unwrap();
        settings.trust_proxy_hops = hops;
        settings.cloudflare_ranges = vec!["192.0.2.0/24".parse().unwrap()];
        settings.origin_secret = Some(SECRET.1.into());
        let headers = sent.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        let expected = QuotaKeys {
            client: QuotaKey::Client(client.parse().unwrap()),
            edge: edge.map(|hop| QuotaKey::Edge(hop.parse().unwrap())),
        };
        assert_eq!(identify(PEER.parse().unwrap(), &headers, &settings), expected);
    }

    #[test]
    fn an_empty_secret_matches_nothing() {
        let settings = Settings::from_lookup(|name| (name == "CLOUDFRONT_ORIGIN_SECRET").then(String::new)).unwrap();
        let sent = [(ORIGIN_SECRET_HEADER, ""), (VIEWER, "203.0.113.3:1")];
        let headers = sent.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        assert_eq!(
            identify(PEER.parse().unwrap(), &headers, &settings).client,
            QuotaKey::Client(PEER.parse().unwrap())
        );
    }
}

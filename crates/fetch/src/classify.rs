//! Sorts an IP address into public, private or reserved. No I/O and no policy.
//!
//! The ranges are those of the IANA special-purpose registries that are not globally reachable, and multicast.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Public,
    /// On someone's own machine or network; refused unless that was opened.
    Private,
    /// Always refused.
    Reserved,
}

const fn v4(a: u8, b: u8, c: u8, prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), prefix)
}

const fn v6(a: u16, b: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), prefix)
}

const IPV4: [(Ipv4Net, Class); 15] = [
    (v4(0, 0, 0, 8), Class::Reserved),       // this network
    (v4(10, 0, 0, 8), Class::Private),       // private use
    (v4(100, 64, 0, 10), Class::Private),    // carrier-grade NAT
    (v4(127, 0, 0, 8), Class::Private),      // loopback
    (v4(169, 254, 0, 16), Class::Reserved),  // link-local, where clouds serve credentials
    (v4(172, 16, 0, 12), Class::Private),    // private use
    (v4(192, 0, 0, 24), Class::Reserved),    // protocol assignments
    (v4(192, 0, 2, 24), Class::Reserved),    // documentation
    (v4(192, 88, 99, 24), Class::Reserved),  // 6to4 relays
    (v4(192, 168, 0, 16), Class::Private),   // private use
    (v4(198, 18, 0, 15), Class::Reserved),   // benchmarking
    (v4(198, 51, 100, 24), Class::Reserved), // documentation
    (v4(203, 0, 113, 24), Class::Reserved),  // documentation
    (v4(224, 0, 0, 4), Class::Reserved),     // multicast
    (v4(240, 0, 0, 4), Class::Reserved),     // future use and broadcast
];

/// The first match counts; an address that matches none is reserved.
const IPV6: [(Ipv6Net, Class); 7] = [
    (Ipv6Net::new_assert(Ipv6Addr::LOCALHOST, 128), Class::Private),
    (v6(0xfd00, 0xec2, 32), Class::Reserved), // AWS's own services
    (v6(0xfc00, 0, 7), Class::Private),       // unique-local
    (v6(0x2001, 0, 23), Class::Reserved),     // protocol assignments, with Teredo
    (v6(0x2001, 0xdb8, 32), Class::Reserved), // documentation
    (v6(0x3fff, 0, 20), Class::Reserved),     // documentation
    (v6(0x2000, 0, 3), Class::Public),
];

pub(crate) fn classify(address: IpAddr) -> Class {
    match innermost(address) {
        IpAddr::V4(address) => IPV4.iter().find(|(net, _)| net.contains(&address)).map_or(Class::Public, |row| row.1),
        IpAddr::V6(address) => IPV6.iter().find(|(net, _)| net.contains(&address)).map_or(Class::Reserved, |row| row.1),
    }
}

/// The IPv4 address inside an IPv6 one, where there is one.
pub(crate) fn innermost(address: IpAddr) -> IpAddr {
    let IpAddr::V6(outer) = address else { return address };
    let (high, low) = match outer.segments() {
        [0, 0, 0, 0, 0, 0, 0, 0 | 1] => return address,
        [0, 0, 0, 0, 0, 0xffff, high, low] // IPv4-mapped
        | [0, 0, 0, 0, 0xffff, 0, high, low] // SIIT
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low] // NAT64
        | [0, 0, 0, 0, 0, 0, high, low] // IPv4-compatible
        | [0x2002, high, low, ..] => (high, low), // 6to4
        _ => return address,
    };
    Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Class::*;
    use super::*;

    fn step(address: IpAddr, by: i8) -> Option<IpAddr> {
        match address {
            IpAddr::V4(address) => {
                address.to_bits().checked_add_signed(by.into()).map(|bits| Ipv4Addr::from(bits).into())
            }
            IpAddr::V6(address) => {
                address.to_bits().checked_add_signed(by.into()).map(|bits| Ipv6Addr::from(bits).into())
            }
        }
    }

    #[rstest]
    #[case("0.0.0.0", "0.255.255.255", None, Reserved, Some(Public))]
    #[case("10.0.0.0", "10.255.255.255", Some(Public), Private, Some(Public))]
    #[case("100.64.0.0", "100.127.255.255", Some(Public), Private, Some(Public))]
    #[case("127.0.0.0", "127.255.255.255", Some(Public), Private, Some(Public))]
    #[case("169.254.0.0", "169.254.255.255", Some(Public), Reserved, Some(Public))]
    #[case("172.16.0.0", "172.31.255.255", Some(Public), Private, Some(Public))]
    #[case("192.0.0.0", "192.0.0.255", Some(Public), Reserved, Some(Public))]
    #[case("192.0.2.0", "192.0.2.255", Some(Public), Reserved, Some(Public))]
    #[case("192.88.99.0", "192.88.99.255", Some(Public), Reserved, Some(Public))]
    #[case("192.168.0.0", "192.168.255.255", Some(Public), Private, Some(Public))]
    #[case("198.18.0.0", "198.19.255.255", Some(Public), Reserved, Some(Public))]
    #[case("198.51.100.0", "198.51.100.255", Some(Public), Reserved, Some(Public))]
    #[case("203.0.113.0", "203.0.113.255", Some(Public), Reserved, Some(Public))]
    #[case("224.0.0.0", "239.255.255.255", Some(Public), Reserved, Some(Reserved))]
    #[case("240.0.0.0", "255.255.255.255", Some(Reserved), Reserved, None)]
    #[case("::1", "::1", Some(Reserved), Private, Some(Reserved))]
    #[case("2000::", "2000:ffff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Reserved), Public, Some(Reserved))]
    #[case("2001::", "2001:1ff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Public), Reserved, Some(Public))]
    #[case("2001:db8::", "2001:db8:ffff:ffff:ffff:ffff:ffff:ffff", Some(Public), Reserved, Some(Public))]
    #[case("3fff::", "3fff:fff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Public), Reserved, Some(Public))]
    #[case("4000::", "fbff:ffff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Public), Reserved, Some(Private))]
    #[case("fc00::", "fdff:ffff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Reserved), Private, Some(Reserved))]
    #[case("fd00:ec2::", "fd00:ec2:ffff:ffff:ffff:ffff:ffff:ffff", Some(Private), Reserved, Some(Private))]
    #[case("fe80::", "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff", Some(Reserved), Reserved, None)]
    fn both_sides_of_each_edge(
        #[case] first: IpAddr,
        #[case] last: IpAddr,
        #[case] below: Option<Class>,
        #[case] inside: Class,
        #[case] above: Option<Class>,
    ) {
        let seen = [step(first, -1), Some(first), Some(last), step(last, 1)].map(|address| address.map(classify));
        assert_eq!(seen, [below, Some(inside), Some(inside), above]);
    }

    #[rstest]
    fn an_embedded_address_is_judged_by_the_ipv4_inside(
        #[values("::ffff:{}", "::ffff:0:{}", "64:ff9b::{}", "::{}", "2002:{}::1")] form: &str,
        #[values(("808:808", Public), ("7f00:1", Private), ("a00:1", Private), ("a9fe:1", Reserved), ("e000:1", Reserved))]
        inner: (&str, Class),
    ) {
        assert_eq!(classify(form.replace("{}", inner.0).parse().unwrap()), inner.1);
    }

    #[rstest]
    fn a_near_miss_of_an_embedding_is_reserved(
        #[values("::fffe:808:808", "::ffff:1:808:808", "64:ff9b:1::808:808", "64:ff9a::808:808", "::1:0:808:808")]
        address: IpAddr,
    ) {
        assert_eq!(classify(address), Reserved);
    }
}

//! Parses single values. Each error completes the sentence "it must be …".

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::str::FromStr;

use ipnet::IpNet;
use url::Url;

pub(super) fn number<T: FromStr + Display + PartialOrd>(text: &str, range: &RangeInclusive<T>) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
}

/// Strict, because a wrong count lets clients choose their own address.
pub(super) fn hops(text: &str) -> Result<usize, String> {
    match text.as_bytes() {
        [digit @ b'0'..=b'5'] => Ok(usize::from(digit - b'0')),
        _ => Err("exactly one of 0, 1, 2, 3, 4 and 5".into()),
    }
}

pub(super) fn host(text: &str) -> Result<IpAddr, String> {
    match text.trim() {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        other => {
            other.trim_matches(['[', ']']).parse().map_err(|_| "an IP address such as 127.0.0.1, or localhost".into())
        }
    }
}

pub(super) fn host_and_port(text: &str) -> Result<SocketAddr, String> {
    let by_name = || Some(SocketAddr::from((Ipv4Addr::UNSPECIFIED, text.rsplit_once(':')?.1.parse().ok()?)));
    text.parse().ok().or_else(by_name).ok_or_else(|| "a host and port, such as 127.0.0.1:9001".into())
}

pub(super) fn origins(text: &str) -> Result<Vec<String>, String> {
    let origins: Option<Vec<String>> = entries(text).map(origin).collect();
    origins.ok_or_else(|| "comma-separated origins such as https://app.example, with no path or wildcard".into())
}

fn origin(entry: &str) -> Option<String> {
    let url = Url::parse(entry).ok()?;
    let origin = &url[..url::Position::BeforePath];
    let has_path = url.as_str().trim_end_matches('/') != origin;
    if !url.has_host() || has_path || entry.contains('*') || origin.contains('@') {
        return None;
    }
    Some(origin.to_owned())
}

pub(super) fn ranges(text: &str) -> Result<Vec<IpNet>, String> {
    let ranges: Option<Vec<IpNet>> = entries(text).map(|entry| entry.parse().ok()).collect();
    // Two halves are a catch-all too.
    let is_usable = |ranges: &Vec<IpNet>| IpNet::aggregate(ranges).iter().all(|range| range.prefix_len() > 0);
    ranges
        .filter(is_usable)
        .ok_or_else(|| "comma-separated CIDR blocks such as 192.0.2.0/24 that do not cover every address".into())
}

/// An empty name means no table.
pub(super) fn table_name(text: &str) -> Result<Option<String>, String> {
    let is_name =
        (3..=1024).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.:/".contains(c));
    if text.is_empty() {
        Ok(None)
    } else if is_name {
        Ok(Some(text.to_owned()))
    } else {
        Err("the name or ARN of a DynamoDB table".into())
    }
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

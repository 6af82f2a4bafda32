//! Turns what a person typed into a web address, or says why it is not one.

use url::{Host, ParseError, Url};

use crate::text::{cut, excerpt};
use crate::{ErrorReason, UrlError};

/// The longest address that is accepted, in characters.
pub const MAX_CHARS: usize = 8192;
/// What DNS can carry.
const MAX_HOST_BYTES: usize = 253;
/// With a final dot and a port.
const MAX_AUTHORITY_BYTES: usize = MAX_HOST_BYTES + ".:65535".len();

/// Reads an address. One without a scheme gets `https://`.
pub fn parse(input: &str) -> Result<Url, UrlError> {
    let text = trim(input);
    if text.is_empty() {
        return Err(invalid("The address is empty. Send one such as https://example.com/page."));
    }
    if text.chars().count() > MAX_CHARS {
        return Err(too_long());
    }
    // The URL standard drops these silently, which would glue two addresses into a third.
    if text.contains(char::is_control) {
        return Err(invalid("The address holds a line break or control character. Send one address per entry."));
    }
    let url = match (scheme(text), text.strip_prefix("//")) {
        (Some(_), _) => parse_bounded(None, text),
        (None, Some(rest)) => parse_bounded(None, &format!("https://{rest}")),
        (None, None) if text.starts_with(['/', '\\', '.']) => Err(ParseError::EmptyHost),
        (None, None) => parse_bounded(None, &format!("https://{text}")),
    };
    let url = url.map_err(unparsable)?;
    check(&url)?;
    Ok(url)
}

/// As [`parse`], for one's own machine: `localhost:3000` and the like mean `http://`.
pub fn parse_local(input: &str) -> Result<Url, UrlError> {
    let url = parse(input)?;
    let text = trim(input);
    let is_local = match url.host() {
        Some(Host::Domain(name)) => is_localhost(name),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_private(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unique_local(),
        None => false,
    };
    if !is_local || scheme(text).is_some() {
        return Ok(url);
    }
    let plain = parse(&format!("http://{}", text.trim_start_matches('/')))?;
    Ok(if plain.port() == Some(443) { url } else { plain })
}

/// Resolves a redirect's target against the address that sent it.
pub fn join(base: &Url, reference: &str) -> Result<Url, UrlError> {
    if reference.chars().count() > MAX_CHARS {
        return Err(too_long());
    }
    let url = parse_bounded(Some(base), reference).map_err(unparsable)?;
    if url.as_str().len() > MAX_CHARS {
        return Err(too_long());
    }
    check(&url)?;
    Ok(url)
}

/// Resolves an address that a page or a sitemap gives. `None` unless it is a web address within the limits.
#[doc(hidden)]
pub fn resolve(base: Option<&Url>, written: &str) -> Option<Url> {
    let written = written.trim();
    if written.is_empty() || cut(written, MAX_CHARS).len() < written.len() {
        return None;
    }
    let url = parse_bounded(base, written).ok()?;
    let is_usable = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_CHARS;
    is_usable.then_some(url)
}

/// Whether an address names no scheme, and so needs a base.
#[doc(hidden)]
pub fn is_relative(written: &str) -> bool {
    !written.trim().is_empty() && without_scheme(written.trim()).is_none()
}

/// Whether two addresses are on one host and port, with or without `www.` and over either scheme.
#[doc(hidden)]
pub fn is_same_site(one: &Url, other: &Url) -> bool {
    fn name(url: &Url) -> Option<&str> {
        url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host))
    }
    name(one) == name(other) && one.port() == other.port()
}

/// Encoding a host name takes time that is quadratic in its length, so a long one is refused before it is parsed.
fn parse_bounded(base: Option<&Url>, text: &str) -> Result<Url, ParseError> {
    if text.len() > MAX_AUTHORITY_BYTES && host_and_port(text).len() > MAX_AUTHORITY_BYTES {
        return Err(ParseError::IdnaError);
    }
    Url::options().base_url(base).parse(text)
}

/// The part of an address that the URL standard would read a host from. Empty where there is none.
fn host_and_port(text: &str) -> &str {
    let is_slash = |c: char| c == '/' || c == '\\';
    let text = text.trim_start_matches(|c: char| c <= ' ');
    let start = without_scheme(text).unwrap_or(text);
    let rest = start.trim_start_matches(|c: char| is_slash(c) || is_dropped(c));
    let slashes = start[..start.len() - rest.len()].matches(is_slash).count();
    // Only these schemes have a host without two slashes before it.
    let scheme = text[..text.len() - start.len()].replace(is_dropped, "").to_ascii_lowercase();
    if slashes < 2 && !["http:", "https:", "ftp:", "ws:", "wss:"].contains(&scheme.as_str()) {
        return "";
    }
    let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
    authority.rsplit('@').next().unwrap_or_default()
}

/// What follows the scheme, as the URL standard finds one.
fn without_scheme(text: &str) -> Option<&str> {
    let is_in_scheme = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c) || is_dropped(c);
    let rest = text.trim_start_matches(is_in_scheme).strip_prefix(':')?;
    text.starts_with(|first: char| first.is_ascii_alphabetic()).then_some(rest)
}

/// The URL standard leaves these out wherever they stand.
fn is_dropped(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r')
}

/// Whether a lower-case host name is reserved for the local machine (RFC 6761).
pub fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

/// Whether a host is the local machine, by name or by address.
pub fn is_loopback(host: &Host<impl AsRef<str>>) -> bool {
    match host {
        Host::Domain(name) => is_localhost(name.as_ref()),
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}

/// The scheme that `text` starts with. `host:443/path` and `user:password@host` have none.
pub(crate) fn scheme(text: &str) -> Option<&str> {
    let (name, rest) = text.split_once(':')?;
    let is_well_formed = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    let is_familiar = ["http", "https", "mailto", "tel", "sms", "data", "javascript"]
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known));
    let before_path = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let is_authority = name.contains('.')
        || before_path.contains('@')
        || !before_path.is_empty() && before_path.bytes().all(|byte| byte.is_ascii_digit());
    let is_prose = rest.is_empty() || rest.starts_with(' ');
    (is_well_formed && (is_familiar || rest.starts_with("//") || !is_authority && !is_prose)).then_some(name)
}

fn trim(input: &str) -> &str {
    input.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// Characters that come along unseen when an address is copied from a document.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
}

/// Whether a parsed URL is a web address without credentials.
pub fn check(url: &Url) -> Result<(), UrlError> {
    if !url.username().is_empty() || url.password().is_some() {
        return Err(invalid("The address holds a user name or password. Remove the part up to the @ and try again."));
    }
    if !matches!(url.scheme(), "http" | "https") {
        let scheme = excerpt(url.scheme(), 30);
        let message = format!("Only http:// and https:// addresses can be read, not {scheme}: ones.");
        return Err(UrlError::because(ErrorReason::UnsupportedProtocol, message));
    }
    match url.domain() {
        Some("http" | "https") => Err(invalid("The address has a damaged start. Begin it with https:// just once.")),
        Some(name) if !is_host_name(name) => Err(unparsable(ParseError::InvalidDomainCharacter)),
        _ => Ok(()),
    }
}

/// The URL standard lets through names that DNS cannot carry, such as `a..b` or `a,b`.
fn is_host_name(name: &str) -> bool {
    let name = name.strip_suffix('.').unwrap_or(name);
    name.len() <= MAX_HOST_BYTES
        && name.split('.').all(|label| {
            (1..=63).contains(&label.len())
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
        })
}

fn unparsable(error: ParseError) -> UrlError {
    invalid(match error {
        ParseError::EmptyHost => "The address has no host name. Write it in full, such as https://example.com/page.",
        ParseError::InvalidPort => "The address has a port that is not a number from 0 to 65535. Check it for typos.",
        _ => "This is not a web address. Check it for typos; it should look like https://example.com/page.",
    })
}

fn too_long() -> UrlError {
    invalid("The address is longer than 8,192 characters. Shorten it, for example by dropping tracking parameters.")
}

fn invalid(message: &str) -> UrlError {
    UrlError::because(ErrorReason::InvalidAddress, message)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::ErrorCode;

    #[rstest]
    #[case("http://HOST/", false)]
    #[case("//HOST", false)]
    #[case("\\\t/HOST", false)]
    #[case("\u{1}ht\ntp:HOST", false)]
    #[case("http://user@HOST:80/", false)]
    #[case("/HOST", true)]
    #[case("HOST", true)]
    #[case("https://example.com?HOST", true)]
    fn a_long_host_is_refused_however_it_is_written(#[case] pattern: &str, #[case] is_usable: bool) {
        let base = "https://example.com/".parse().unwrap();
        let written = pattern.replace("HOST", &"港.".repeat(100));
        assert!(Url::options().base_url(Some(&base)).parse(&written).is_ok());
        assert_eq!(resolve(Some(&base), &written).is_some(), is_usable);
    }

    #[test]
    fn the_longest_host_name_is_read() {
        let host = ["a".repeat(63).as_str(); 4].join(".");
        assert!(parse(&format!("{}.:65535", &host[2..])).is_ok());
        assert!(parse(&host[1..]).is_err());
    }

    #[rstest]
    #[case(" example.com \n", "https://example.com/")]
    #[case("\u{feff}example.com/a b", "https://example.com/a%20b")]
    #[case("example.com:443/path", "https://example.com/path")]
    #[case("localhost:3000", "https://localhost:3000/")]
    #[case("//example.com/a", "https://example.com/a")]
    #[case("HTTP://Example.com", "http://example.com/")]
    #[case("example.com/?next=https://b.example", "https://example.com/?next=https://b.example")]
    #[case("example.com/@desk", "https://example.com/@desk")]
    #[case("grüntee.example", "https://xn--grntee-4ya.example/")]
    #[case("[::1]:80", "https://[::1]:80/")]
    fn reads(#[case] input: &str, #[case] expected: &str) {
        assert_eq!(parse(input).unwrap().as_str(), expected);
    }

    #[rstest]
    fn refuses_what_is_no_address(
        #[values(
            "",
            "not a url",
            "note: call back",
            "/path",
            "http://",
            "https//example.com",
            "https://https://example.com",
            "a.example\nb.example",
            "a.example,b.example",
            "a..example",
            "example.com:port",
            "example.com:65536",
            "user:secret@example.com",
            "https://user@example.com",
            "ftp://user:secret@example.com"
        )]
        input: &str,
    ) {
        assert_eq!(parse(input).unwrap_err().code, ErrorCode::InvalidUrl);
    }

    #[rstest]
    fn refuses_other_protocols(
        #[values(
            "ftp://example.com",
            "file:///notes",
            "mailto:a@example.com",
            "tel:5550100",
            "javascript:1",
            "about:blank"
        )]
        input: &str,
    ) {
        assert_eq!(parse(input).unwrap_err().code, ErrorCode::UnsupportedProtocol);
    }

    #[test]
    fn the_length_limit_is_exact() {
        let address = |chars: usize| format!("https://a.example/{}", "é".repeat(chars - 18));
        assert!(parse(&address(MAX_CHARS)).is_ok());
        assert_eq!(parse(&address(MAX_CHARS + 1)).unwrap_err(), too_long());
    }

    #[rstest]
    #[case("localhost:3000/a", "http://localhost:3000/a")]
    #[case("app.localhost", "http://app.localhost/")]
    #[case("192.168.1.4:8080", "http://192.168.1.4:8080/")]
    #[case("localhost:443", "https://localhost/")]
    #[case("https://localhost:3000", "https://localhost:3000/")]
    #[case("example.com:8443", "https://example.com:8443/")]
    fn local_hosts_mean_plain_http(#[case] input: &str, #[case] expected: &str) {
        assert_eq!(parse_local(input).unwrap().as_str(), expected);
    }
}

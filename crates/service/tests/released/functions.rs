//! The functions and constants of urlmeta-model. Each is bound to a variable of its released type before it is used.

use std::io;

use url::{Host, Url};
use urlmeta_model::list::{self, NotText};
use urlmeta_model::{ErrorCode, PRODUCT, Page, UrlError, UrlResult, address, csv, text};

use crate::traits::{assert_value, error_message, has_auto_traits};

#[test]
fn constants() {
    const NAME: &str = PRODUCT;
    const LONGEST_ADDRESS: usize = address::MAX_CHARS;
    assert_eq!(NAME, "urlmeta");
    assert_eq!(LONGEST_ADDRESS, 8192);
}

#[test]
fn addresses() {
    let parse: fn(&str) -> Result<Url, UrlError> = address::parse;
    let parse_local: fn(&str) -> Result<Url, UrlError> = address::parse_local;
    let join: fn(&Url, &str) -> Result<Url, UrlError> = address::join;
    let check: fn(&Url) -> Result<(), UrlError> = address::check;
    let is_localhost: fn(&str) -> bool = address::is_localhost;

    let page = parse("a.example/x/y").unwrap();
    assert_eq!(page.as_str(), "https://a.example/x/y");
    assert_eq!(parse("not a url").unwrap_err().code, ErrorCode::InvalidUrl);
    assert_eq!(parse_local("localhost:3000").unwrap().as_str(), "http://localhost:3000/");
    assert_eq!(join(&page, "../z").unwrap().as_str(), "https://a.example/z");
    assert_eq!(check(&page), Ok(()));
    assert_eq!(check(&Url::parse("ftp://a.example").unwrap()).unwrap_err().code, ErrorCode::UnsupportedProtocol);
    assert!(is_localhost("app.localhost"));
    assert!(!is_localhost("localhost.example"));
    assert!(address::is_loopback(&Host::parse("127.0.0.2").unwrap()));
    assert!(!address::is_loopback(&Host::Domain("a.example")));
}

#[test]
fn text_operations() {
    let cut: fn(&str, usize) -> &str = text::cut;
    let excerpt: fn(&str, usize) -> String = text::excerpt;
    let printable: fn(&str) -> String = text::printable;
    let escape: fn(&str) -> String = text::escape;
    let meta_tag: fn(&str, &str) -> String = text::meta_tag;
    let byte_size: fn(u64) -> String = text::byte_size;

    assert_eq!(cut("été", 2), "ét");
    assert_eq!(excerpt("a\nbc", 3), "a b…");
    assert_eq!(printable("a\u{1b}"), "a\u{fffd}");
    assert_eq!(escape("<\"&\">"), "&lt;&quot;&amp;&quot;&gt;");
    assert_eq!(meta_tag("og:title", "A & B"), r#"<meta property="og:title" content="A &amp; B">"#);
    assert_eq!(byte_size(2048), "2 KB");
}

#[test]
fn decoding_a_list() {
    let decode: fn(&[u8]) -> Result<String, NotText> = list::decode;
    assert_eq!(decode(b"a.example/caf\xE9").unwrap(), "a.example/café");
    assert_eq!(decode(b"\xFF\xFEa\0").unwrap(), "a");
    let error = decode(b"%PDF-1.7").unwrap_err();
    assert_value(&error);
    assert!(error_message(error).contains("PDF"));
}

#[test]
fn writing_csv() {
    type Writer = csv::Writer<Vec<u8>>;
    let new: fn(Vec<u8>) -> io::Result<Writer> = Writer::new;
    let write: fn(&mut Writer, &UrlResult) -> io::Result<()> = Writer::write;
    let mut page = Page::default();
    page.url = "a.example".into();
    let result = UrlResult::Page(Box::new(page));
    let mut owning = new(Vec::new()).unwrap();
    write(&mut owning, &result).unwrap();
    has_auto_traits(&owning);

    let mut every_platform = Vec::new();
    csv::Writer::new(&mut every_platform).unwrap().write(&result).unwrap();
    let every_platform = String::from_utf8(every_platform).unwrap();
    let header: Vec<&str> = every_platform.lines().next().unwrap().split(',').collect();
    for id in "facebook x linkedin slack discord whatsapp telegram imessage bluesky mastodon google".split(' ') {
        assert!(header.contains(&id), "{id} has no column");
    }

    let mut one_platform = Vec::new();
    let ids: Vec<&'static str> = vec!["slack"];
    csv::Writer::with_platforms(&mut one_platform, ids).unwrap().write(&result).unwrap();
    let one_platform = String::from_utf8(one_platform).unwrap();
    assert!(one_platform.starts_with("\u{feff}url,ok,status,finalUrl,score,title,"));
    assert!(one_platform.contains(",slack\r\na.example,"));
    assert!(!one_platform.contains("facebook"));
}

//! Reads one sitemap: XML, an index, RSS or plain text, with or without gzip.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use url::Url;
use urlmeta_model::address;
use urlmeta_model::text::excerpt;

use crate::xml;

/// The protocol's own limits.
pub const MAX_BYTES: usize = 50 * 1024 * 1024;
const MAX_URLS: usize = 50_000;
const HTML_ROOTS: [&str; 7] = ["html", "head", "body", "title", "meta", "div", "script"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sitemap {
    pub pages: Vec<Url>,
    pub sitemaps: Vec<Url>,
    /// How many entries are not addresses, and the first of them.
    pub unusable: Option<(usize, String)>,
}

/// `url` is the sitemap's own address. The error completes the sentence "The sitemap …".
pub fn parse(bytes: &[u8], url: Option<&Url>) -> Result<Sitemap, String> {
    let bytes = unpacked(bytes)?;
    let text = xml::decode(&bytes);
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let mut sitemap = Sitemap::default();
    if text.starts_with('<') {
        sitemap.read_xml(text, url)?;
    } else {
        let mut lines =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.all(|line| sitemap.add(line, None, false));
    }
    match sitemap.unusable {
        _ if sitemap.len() > MAX_URLS => {
            Err("lists more than 50,000 addresses. Split it, and list the parts in an index.".into())
        }
        Some((count, first)) if count == sitemap.len() => {
            Err(format!("holds no full address; its first entry is \"{}\".", excerpt(&first, 100)))
        }
        _ if text.is_empty() => Err("is empty.".into()),
        _ => Ok(sitemap),
    }
}

pub(super) fn too_large() -> String {
    "is larger than 50 MB uncompressed. Split it, and list the parts in an index.".into()
}

fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let mut plain = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1F, 0x8B]) {
        let mut buffer = Vec::new();
        let read = MultiGzDecoder::new(bytes).take(MAX_BYTES as u64 + 1).read_to_end(&mut buffer);
        read.map_err(|_| "is a gzip file that is damaged or cut short.")?;
        plain = Cow::Owned(buffer);
    }
    if plain.len() > MAX_BYTES { Err(too_large()) } else { Ok(plain) }
}

impl Sitemap {
    fn len(&self) -> usize {
        self.pages.len() + self.sitemaps.len() + self.unusable.as_ref().map_or(0, |(count, _)| *count)
    }

    fn read_xml(&mut self, text: &str, url: Option<&Url>) -> Result<(), String> {
        // An HTML page is seldom well-formed, so it is told by its first tag.
        let first = crate::extract::first_tag(&text.as_bytes()[..text.len().min(64 * 1024)]);
        let root = first.map(|tag| String::from_utf8_lossy(&tag.name).into_owned()).unwrap_or_default();
        match root.rsplit(':').next().unwrap_or_default() {
            "urlset" | "sitemapindex" | "rss" => {}
            name if HTML_ROOTS.contains(&name)
                || text.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html")) =>
            {
                return Err(
                    "is an HTML page. The server may answer every address with one; check the sitemap's address."
                        .into(),
                );
            }
            name => return Err(format!("starts with <{}>, not <urlset> or <sitemapindex>.", excerpt(name, 40))),
        }
        let entry = |path: &[String], text: &str| match path {
            [_, entry, name] if name == "loc" && (entry == "url" || entry == "sitemap") => {
                self.add(text, url, entry == "sitemap")
            }
            [_, _, entry, name] if entry == "item" && name == "link" && !text.is_empty() => self.add(text, url, false),
            _ => true,
        };
        xml::each_element(text, entry).map_err(|fault| fault + ".")
    }

    /// False once there are too many.
    fn add(&mut self, text: &str, base: Option<&Url>, is_sitemap: bool) -> bool {
        // Generators that were given no site address write paths.
        let base = base.filter(|_| text.starts_with('/'));
        let url = Url::options().base_url(base).parse(text).ok();
        match url.filter(|url| address::check(url).is_ok() && url.as_str().len() <= address::MAX_CHARS) {
            Some(url) if is_sitemap => self.sitemaps.push(url),
            Some(url) => self.pages.push(url),
            None => self.unusable.get_or_insert_with(|| (0, excerpt(text, 200))).0 += 1,
        }
        self.len() <= MAX_URLS
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_testkit::files::compress;

    use super::*;

    const PAGE: &str = "https://example.com/caf%C3%A9?a=1&b=2";
    const CLEAN: &str = "<urlset><url><loc>https://example.com/café?a=1&amp;b=2</loc></url></urlset>";

    fn read(bytes: &[u8]) -> Result<Sitemap, String> {
        parse(bytes, Some(&"https://example.com/sitemap.xml".parse().unwrap()))
    }

    #[rstest]
    #[case::clean(CLEAN.into())]
    #[case::marked(format!("\u{feff}\r\n\r\n<?xml version='1.0'?>\r\n<?xml-stylesheet href='a.xsl'?><!-- <html> -->{CLEAN}<!-- x -->").into())]
    #[case::cdata(format!("<urlset><url><loc>\r\n <![CDATA[{PAGE}]]>\r\n</loc><lastmod/></url></urlset>").into())]
    #[case::prefixes(CLEAN.replace("</", "<|").replace('<', "<sm:").replace("<sm:|", "</sm:").into())]
    #[case::bare_ampersand(CLEAN.replace("&amp;", "&").into())]
    #[case::numeric_reference(CLEAN.replace("&amp;", "&#38;").into())]
    #[case::relative(CLEAN.replace("https://example.com", "").into())]
    #[case::images(CLEAN.replace("</url>", "<image:image><image:loc>https://example.com/a.png</image:loc></image:image></url>").into())]
    #[case::latin1(encoding_rs::WINDOWS_1252.encode(&format!("<?xml version='1.0' encoding='ISO-8859-1'?>{CLEAN}")).0.into())]
    #[case::undeclared_latin1(encoding_rs::WINDOWS_1252.encode(CLEAN).0.into())]
    #[case::utf16(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
    #[case::gzip(compress("gzip", CLEAN.as_bytes()))]
    #[case::rss(format!("<rss><channel><link>https://example.com/</link><item><link>{PAGE}</link></item></channel></rss>").into())]
    #[case::text(format!("\u{feff}\r\n# pages\r\n {PAGE} \r\n\r\n").into())]
    fn reads_as_generators_write(#[case] bytes: Vec<u8>) {
        assert_eq!(read(&bytes), Ok(Sitemap { pages: vec![PAGE.parse().unwrap()], ..Sitemap::default() }));
    }

    #[rstest]
    #[case("<!DOCTYPE html><p>Not found".into(), "HTML page")]
    #[case("\n<html lang=en>".into(), "HTML page")]
    #[case(" \n".into(), "is empty")]
    #[case("<feed></feed>".into(), "starts with <feed>")]
    #[case("Not found".into(), "first entry is \"Not found\"")]
    #[case(CLEAN.replace("</urlset>", "").into(), "cut short")]
    #[case(CLEAN.replace("</loc>", "\n</lock>").into(), "on line 2")]
    #[case(compress("gzip", CLEAN.as_bytes())[..30].into(), "damaged")]
    #[case(compress("gzip", std::io::repeat(b' ').take(MAX_BYTES as u64 + 1)), "larger than 50 MB")]
    #[case("https://example.com/\n".repeat(50_001).into(), "more than 50,000")]
    fn names_what_is_wrong(#[case] bytes: Vec<u8>, #[case] phrase: &str) {
        let fault = read(&bytes).unwrap_err();
        assert!(fault.contains(phrase), "{fault}");
    }

    #[test]
    fn takes_exactly_the_limit() {
        assert_eq!(read("https://example.com/\n".repeat(50_000).as_bytes()).unwrap().pages.len(), 50_000);
    }
}

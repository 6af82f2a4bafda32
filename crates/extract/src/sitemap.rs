//! Reads one sitemap: XML, an index, RSS, Atom or plain text, with or without gzip.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use url::Url;
use urlmeta_model::text::excerpt;
use urlmeta_model::{address, list};

use crate::scan::first_tag;
use crate::xml::{self, XmlError};

/// The protocol's own limits.
pub const MAX_BYTES: usize = 50 * 1024 * 1024;
const MAX_URLS: usize = 50_000;
/// Encoding such a name is slow, and a real sitemap has one. SitemapEntries on any further ones are unusable.
const MAX_INTERNATIONAL_HOSTS: usize = 100;
const GZIP_STEP_BYTES: u64 = 32 * 1024;
const HTML_ROOTS: [&str; 7] = ["html", "head", "body", "title", "meta", "div", "script"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sitemap {
    pub pages: Vec<Url>,
    pub sitemaps: Vec<Url>,
    /// How many entries are not addresses, and the first of them.
    pub unusable: Option<(usize, String)>,
    pub flaws: BTreeSet<SitemapFlaw>,
    /// Whether it was not read to its end.
    pub is_cut: bool,
}

/// What urlmeta puts up with, but search engines may not. As text, it completes the sentence "The sitemap …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum SitemapFlaw {
    #[error("lists paths, where search engines ask for full addresses")]
    RelativeAddress,
    #[error("has a bare & in an address, which XML needs written as &amp;")]
    BareAmpersand,
    #[error("has a <url> with no <loc>")]
    NoAddress,
}

/// As text, it completes the sentence "The sitemap …".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SitemapError {
    #[error("is empty.")]
    Empty,
    #[error("is larger than {} uncompressed. Split it, and list the parts in an index.", urlmeta_model::text::weight(MAX_BYTES as u64))]
    TooLarge,
    #[error("lists more than 50,000 addresses. Split it, and list the parts in an index.")]
    TooManyAddresses,
    #[error("is a gzip file that is damaged or cut short.")]
    DamagedGzip,
    #[error("is neither XML nor text.")]
    NotText,
    #[error("is an HTML page. The server may answer every address with one; check the sitemap's address.")]
    Html,
    #[error("starts with <{0}>, not <urlset> or <sitemapindex>.")]
    OtherRoot(String),
    #[error("holds no full address; its first entry is \"{0}\".")]
    NoAddress(String),
    #[error("{0}.")]
    Xml(#[from] XmlError),
}

/// How much of a sitemap to read.
#[derive(Clone, Copy)]
pub struct SitemapExtent {
    /// Of its text once it is unpacked, and of its addresses together once they are escaped.
    pub max_bytes: usize,
    /// One more is read, which shows that there are more.
    pub max_entries: usize,
    /// False where the bytes at hand are only the file's start.
    pub is_whole_file: bool,
}

/// Reads all of a sitemap. `url` is its own address.
pub fn parse(bytes: &[u8], url: Option<&Url>) -> Result<Sitemap, SitemapError> {
    let extent = SitemapExtent { max_bytes: MAX_BYTES, max_entries: MAX_URLS, is_whole_file: true };
    let (plain, is_cut) = unpacked(bytes, extent)?;
    if is_cut {
        return Err(SitemapError::TooLarge);
    }
    let entries = read_entries(&plain, url, extent, false)?;
    if entries.count > MAX_URLS {
        return Err(SitemapError::TooManyAddresses);
    }
    if entries.sitemap.is_cut { Err(SitemapError::TooLarge) } else { entries.finish() }
}

/// Reads a sitemap's first entries, however large it is.
pub fn parse_start(bytes: &[u8], url: Option<&Url>, extent: SitemapExtent) -> Result<Sitemap, SitemapError> {
    let (plain, is_cut) = unpacked(bytes, extent)?;
    read_entries(&plain, url, extent, is_cut)?.finish()
}

fn read_entries<'a>(
    bytes: &[u8],
    url: Option<&'a Url>,
    extent: SitemapExtent,
    is_cut: bool,
) -> Result<SitemapEntries<'a>, SitemapError> {
    let opening = xml::opening(bytes);
    let mut entries =
        SitemapEntries { max_entries: extent.max_entries, max_bytes: extent.max_bytes, ..SitemapEntries::default() };
    entries.sitemap.is_cut = is_cut;
    if opening.is_empty() {
        return Err(SitemapError::Empty);
    } else if opening.starts_with('<') {
        check_root(&opening)?;
        entries.base = url;
        let outcome = xml::each_element(bytes, |element| entries.add_element(&element));
        // A cut can fall inside a tag or a character.
        if !is_cut {
            outcome?;
        }
    } else {
        let whole_lines = memchr::memrchr2(b'\n', b'\r', bytes).unwrap_or_default();
        let bytes = if is_cut { &bytes[..whole_lines] } else { bytes };
        let text = list::decode(bytes).map_err(|_| SitemapError::NotText)?;
        let lines =
            text.split(['\n', '\r']).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !entries.add(line, false) {
                break;
            }
        }
    }
    Ok(entries)
}

/// The text, and whether more of it follows.
fn unpacked(bytes: &[u8], extent: SitemapExtent) -> Result<(Cow<'_, [u8]>, bool), SitemapError> {
    let plain =
        if bytes.starts_with(&[0x1F, 0x8B]) { Cow::Owned(gunzip(bytes, extent)?) } else { Cow::Borrowed(bytes) };
    let is_cut = !extent.is_whole_file || plain.len() > extent.max_bytes;
    Ok((plain, is_cut))
}

/// Stops just past the limit. Only output earns more input, because empty blocks cost time and give nothing.
fn gunzip(bytes: &[u8], extent: SitemapExtent) -> Result<Vec<u8>, SitemapError> {
    let mut decoder = MultiGzDecoder::new(bytes.take(GZIP_STEP_BYTES));
    let mut plain = Vec::new();
    let mut piece = vec![0; GZIP_STEP_BYTES as usize / 2];
    while plain.len() <= extent.max_bytes {
        let count = match decoder.read(&mut piece) {
            Ok(0) => break,
            Ok(count) => count,
            Err(_) if !extent.is_whole_file && !plain.is_empty() => break,
            Err(_) => return Err(SitemapError::DamagedGzip),
        };
        plain.extend_from_slice(&piece[..count]);
        let input = decoder.get_mut();
        input.set_limit(GZIP_STEP_BYTES.min(input.limit() + 2 * count as u64));
    }
    Ok(plain)
}

/// An HTML page is seldom well-formed, so it is told by its first tag.
fn check_root(opening: &str) -> Result<(), SitemapError> {
    let root = first_tag(opening.as_bytes()).map(|tag| String::from_utf8_lossy(&tag.name).into_owned());
    let has_html_doctype = opening.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html"));
    match root.unwrap_or_default().rsplit(':').next().unwrap_or_default() {
        "urlset" | "sitemapindex" | "rss" | "feed" => Ok(()),
        name if HTML_ROOTS.contains(&name) || has_html_doctype => Err(SitemapError::Html),
        name => Err(SitemapError::OtherRoot(excerpt(name, 40))),
    }
}

#[derive(Default)]
struct SitemapEntries<'a> {
    base: Option<&'a Url>,
    max_entries: usize,
    max_bytes: usize,
    sitemap: Sitemap,
    count: usize,
    /// The count when the last `<url>` ended.
    count_at_last_url: usize,
    address_bytes: usize,
    /// The root of each origin whose name has to be encoded, by how it is written.
    international: HashMap<String, Option<Url>>,
}

impl SitemapEntries<'_> {
    /// False once there are too many.
    fn add_element(&mut self, element: &xml::Element<'_>) -> bool {
        let text = element.text;
        if element.has_bare_ampersand {
            self.sitemap.flaws.insert(SitemapFlaw::BareAmpersand);
        }
        match element.path {
            [_, entry] if entry == "url" => {
                if self.count == self.count_at_last_url {
                    self.sitemap.flaws.insert(SitemapFlaw::NoAddress);
                }
                self.count_at_last_url = self.count;
                true
            }
            [_, entry, name] if entry == "url" && name == "loc" => self.add(text, false),
            [_, entry, name] if entry == "sitemap" && name == "loc" => self.add(text, true),
            [_, _, entry, name] if entry == "item" && name == "link" && !text.is_empty() => self.add(text, false),
            [_, entry, name] if entry == "entry" && name == "link" && !text.is_empty() => self.add(text, false),
            _ => true,
        }
    }

    /// False once there are too many.
    fn add(&mut self, text: &str, is_sitemap: bool) -> bool {
        self.count += 1;
        match self.resolve(text).filter(|url| address::check(url).is_ok()) {
            Some(url) => {
                self.address_bytes += url.as_str().len();
                if text.starts_with('/') {
                    self.sitemap.flaws.insert(SitemapFlaw::RelativeAddress);
                }
                let list = if is_sitemap { &mut self.sitemap.sitemaps } else { &mut self.sitemap.pages };
                list.push(url);
            }
            None => self.sitemap.unusable.get_or_insert_with(|| (0, excerpt(text, 200))).0 += 1,
        }
        let is_full = self.count > self.max_entries || self.address_bytes > self.max_bytes;
        self.sitemap.is_cut |= is_full;
        !is_full
    }

    fn resolve(&mut self, text: &str) -> Option<Url> {
        let host_start = text.find("//").map_or(0, |slashes| slashes + 2);
        let host_end = text[host_start..].find(['/', '?', '#']).map_or(text.len(), |end| host_start + end);
        let (origin, path) = text.split_at(host_end);
        // Generators that were given no site address write paths.
        let base = if text.starts_with('/') { self.base } else { None };
        if origin.is_ascii() && !origin.contains('%') && !origin.contains("--") {
            return address::resolve(base, text);
        }
        if self.international.len() < MAX_INTERNATIONAL_HOSTS && !self.international.contains_key(origin) {
            self.international.insert(origin.to_owned(), address::resolve(base, origin));
        }
        let root = self.international.get(origin)?.as_ref()?;
        address::resolve(Some(root), &format!("./{}", path.strip_prefix('/').unwrap_or(path)))
    }

    fn finish(self) -> Result<Sitemap, SitemapError> {
        match &self.sitemap.unusable {
            Some((count, first)) if *count == self.count => Err(SitemapError::NoAddress(excerpt(first, 100))),
            _ => Ok(self.sitemap),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_testkit::files::compress;

    use super::*;

    const PAGE: &str = "https://example.com/caf%C3%A9?a=1&b=2";
    const CLEAN: &str = "<urlset><url><loc>https://example.com/café?a=1&amp;b=2</loc></url></urlset>";

    fn read(bytes: &[u8]) -> Result<Sitemap, SitemapError> {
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
    #[case::mark_beats_declaration(format!("\u{feff}<?xml version='1.0' encoding='ISO-8859-1'?>{CLEAN}").into())]
    #[case::bracket_in_declaration(format!("<?xml version='1>0' encoding='ISO-8859-1'{}?>{CLEAN}", " ".repeat(100)).into())]
    #[case::atom(format!("<feed><link href='https://example.com/'/><entry><link rel='edit' href='/e'/><link href='{PAGE}'/></entry></feed>").into())]
    #[case::utf16(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
    #[case::gzip(compress("gzip", CLEAN.as_bytes()))]
    #[case::rss(format!("<rss><channel><link>https://example.com/</link><item><link>{PAGE}</link></item></channel></rss>").into())]
    #[case::text(format!("\u{feff}\r\n# pages\r\n {PAGE} \r\n\r\n").into())]
    fn reads_as_generators_write(#[case] bytes: Vec<u8>) {
        let sitemap = read(&bytes).unwrap();
        assert_eq!((sitemap.pages, sitemap.unusable), (vec![PAGE.parse().unwrap()], None));
    }

    #[rstest]
    #[case(CLEAN.into(), None)]
    #[case(format!("<urlset><url><loc><![CDATA[{PAGE}]]></loc></url></urlset>"), None)]
    #[case(CLEAN.replace("&amp;", "&"), Some(SitemapFlaw::BareAmpersand))]
    #[case(CLEAN.replace("https://example.com", ""), Some(SitemapFlaw::RelativeAddress))]
    #[case(CLEAN.replace("</url>", "</url><url><lastmod/></url>"), Some(SitemapFlaw::NoAddress))]
    fn what_is_put_up_with_is_named(#[case] xml: String, #[case] expected: Option<SitemapFlaw>) {
        assert_eq!(read(xml.as_bytes()).unwrap().flaws, BTreeSet::from_iter(expected));
    }

    #[test]
    fn one_international_host_is_read_and_a_flood_of_them_is_not() {
        let lines =
            |host: fn(usize) -> String| (0..200).map(|n| format!("https://{}/{n}?a\n", host(n))).collect::<String>();
        let same = read(lines(|_| "grüntee.example".into()).as_bytes()).unwrap();
        assert_eq!(same.pages[199].as_str(), "https://xn--grntee-4ya.example/199?a");
        let different = read(lines(|n| format!("grüntee{n}.example")).as_bytes()).unwrap();
        assert_eq!((different.pages.len(), different.unusable.unwrap().0), (100, 100));
    }

    #[rstest]
    #[case("<!DOCTYPE html><p>Not found".into(), "HTML page")]
    #[case("\n<html lang=en>".into(), "HTML page")]
    #[case(" \n".into(), "is empty")]
    #[case("<shop></shop>".into(), "starts with <shop>")]
    #[case(encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(), "is not in UTF-8")]
    #[case("Not found".into(), "first entry is \"Not found\"")]
    #[case(CLEAN.replace("</urlset>", "").into(), "cut short")]
    #[case(CLEAN.replace("</loc>", "\n</lock>").into(), "on line 2")]
    #[case(compress("gzip", CLEAN.as_bytes())[..30].into(), "damaged")]
    #[case(compress("gzip", std::io::repeat(b' ').take(MAX_BYTES as u64 + 1)), "larger than 52.43 MB")]
    #[case([&b"\x1f\x8b\x08\0\0\0\0\0\0\x03"[..], &b"\x02\x08\x20\x80\0".repeat(10_000), b"\x03\0", &[0; 8]].concat(), "damaged")]
    #[case("https://example.com/\n".repeat(50_001).into(), "more than 50,000")]
    fn names_what_is_wrong(#[case] bytes: Vec<u8>, #[case] phrase: &str) {
        let fault = read(&bytes).unwrap_err().to_string();
        assert!(fault.contains(phrase), "{fault}");
    }

    #[rstest]
    fn a_start_that_is_cut_anywhere_gives_only_whole_addresses(
        #[values("<urlset>{}</urlset>", "{}")] frame: &str,
        #[values(false, true)] is_packed: bool,
    ) {
        let pages: Vec<String> = (0..9).map(|number| format!("https://example.com/{number}/café")).collect();
        let entry =
            |page: &String| if frame == "{}" { format!("{page}\n") } else { format!("<url><loc>{page}</loc></url>") };
        let text = frame.replace("{}", &pages.iter().map(entry).collect::<String>());
        let file = if is_packed { compress("gzip", text.as_bytes()) } else { text.into_bytes() };
        let all = read(&file).unwrap().pages;
        let extent = SitemapExtent { max_bytes: 1000, max_entries: 100, is_whole_file: false };
        for end in file.len() * 3 / 4..file.len() {
            let start = parse_start(&file[..end], None, extent).unwrap();
            assert!(start.is_cut && !start.pages.is_empty() && all.starts_with(&start.pages), "{end}");
        }
        let first = parse_start(&file, None, SitemapExtent { max_entries: 2, is_whole_file: true, ..extent }).unwrap();
        assert_eq!((&first.pages[..], first.is_cut), (&all[..3], true));
    }

    #[test]
    fn takes_exactly_the_limit() {
        assert_eq!(read("https://example.com/\n".repeat(50_000).as_bytes()).unwrap().pages.len(), 50_000);
    }
}

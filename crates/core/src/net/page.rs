//! Fetches a page's HTML.

use http::HeaderMap;
use http::header::{ACCEPT, ACCEPT_ENCODING, CONTENT_RANGE, CONTENT_TYPE};
use url::Url;
use urlmeta_model::text::byte_size;
use urlmeta_model::{ErrorCode, Redirect, UrlError};

use super::body::ACCEPTED_ENCODINGS;
use super::visit::{Reply, header_text, media_type};
use super::{Halt, Visit, refusal};

/// The WHATWG MIME Sniffing standard looks at this many bytes.
const SNIFF_BYTES: usize = 1445;

/// A page as it was served or saved.
pub(crate) struct Document {
    pub url: Url,
    pub redirects: Vec<Redirect>,
    pub status: u16,
    pub headers: HeaderMap,
    pub content_type: String,
    pub body: Vec<u8>,
    /// The limit that the body was cut at, if it was longer.
    pub truncated_at: Option<usize>,
}

impl Document {
    /// A file is always HTML.
    pub fn saved(url: Url, body: Vec<u8>, visit: &Visit<'_>) -> Result<Self, UrlError> {
        visit.within_limit(Self { body, ..Self::empty(url) })
    }

    /// Whether it answers a `Range` with less than the whole page. Such a body is not read.
    pub fn is_a_part(&self) -> bool {
        let is_whole = || {
            let range = header_text(&self.headers, CONTENT_RANGE);
            let (last, total) = range.strip_prefix("bytes 0-")?.split_once('/')?;
            Some(last.parse::<u64>().ok()?.checked_add(1) == total.parse().ok())
        };
        self.status == 206 && is_whole() == Some(false)
    }

    pub fn empty(url: Url) -> Self {
        let (redirects, headers, content_type, body) = Default::default();
        Self { url, redirects, status: 200, headers, content_type, body, truncated_at: None }
    }
}

impl Visit<'_> {
    pub async fn page(&self, url: &Url) -> Result<Document, Halt> {
        self.patiently(url, || self.read_page(url.clone())).await
    }

    async fn read_page(&self, url: Url) -> Result<Document, Halt> {
        let accept =
            [(ACCEPT, "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8"), (ACCEPT_ENCODING, ACCEPTED_ENCODINGS)];
        let Reply { url, redirects, response, slot: _slot } = self.get(url, &accept).await?;
        let response = refusal::unless_success(response).await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let content_type = header_text(&headers, CONTENT_TYPE);
        let document = Document { redirects, status, headers, content_type, ..Document::empty(url) };
        if self.agent.is_some() && document.is_a_part() {
            return Ok(document);
        }
        let must_sniff = match media_type(&document.content_type).as_str() {
            "text/html" | "application/xhtml+xml" => false,
            "" | "unknown/unknown" | "application/unknown" | "*/*" => true,
            other => return Err(not_html(&format!("is {other}")).into()),
        };
        let limit = self.network.config.max_html_bytes;
        let mut reader = self.body(response, limit, limit).await?;
        let mut body = Vec::new();
        if must_sniff {
            reader.fill(&mut body, SNIFF_BYTES).await?;
            if !looks_like_html(&body) {
                return Err(not_html("has no Content-Type and does not look like HTML").into());
            }
        }
        match reader.length {
            Some(length) if length > limit as u64 && !self.options.allow_partial => return Err(too_large(limit).into()),
            length => body.reserve(length.unwrap_or(0).min(limit as u64 + 1) as usize),
        }
        reader.fill(&mut body, limit + 1).await?;
        Ok(self.within_limit(Document { body, ..document })?)
    }

    fn within_limit(&self, mut document: Document) -> Result<Document, UrlError> {
        let limit = self.network.config.max_html_bytes;
        if document.body.len() > limit {
            if !self.options.allow_partial {
                return Err(too_large(limit));
            }
            document.body.truncate(limit);
            document.truncated_at = Some(limit);
        }
        Ok(document)
    }
}

fn looks_like_html(start: &[u8]) -> bool {
    const OPENINGS: [&str; 19] = [
        "!doctype html",
        "html",
        "head",
        "title",
        "meta",
        "link",
        "script",
        "style",
        "body",
        "div",
        "h1",
        "p",
        "a",
        "b",
        "br",
        "table",
        "font",
        "iframe",
        "main",
    ];
    let text = encoding_rs::UTF_8.decode(start).0.trim_start().to_ascii_lowercase();
    let opens_with = |tag: &&str| {
        text.strip_prefix('<')
            .and_then(|rest| rest.strip_prefix(tag))
            .is_some_and(|rest| rest.starts_with(|c: char| c == '>' || c.is_whitespace()))
    };
    OPENINGS.iter().any(opens_with) || text.starts_with("<!--") || text.starts_with("<?xml") && text.contains("<html")
}

fn not_html(fact: &str) -> UrlError {
    let message = format!(
        "The answer {fact}, and only HTML pages carry preview tags. Use the address of a page, or have the server send text/html."
    );
    UrlError::new(ErrorCode::UnsupportedContentType, message)
}

fn too_large(limit: usize) -> UrlError {
    let size = byte_size(limit as u64);
    let message = format!(
        "The page is larger than {size} uncompressed. Allow a partial read (allowPartial) to check its first {size}."
    );
    UrlError::new(ErrorCode::ResponseTooLarge, message)
}

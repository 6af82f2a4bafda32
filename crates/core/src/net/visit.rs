//! Follows one URL's redirects, vetting every hop.

use std::sync::Arc;

use cookie_store::CookieStore;
use futures_util::future::BoxFuture;
use http::header::{ACCEPT_ENCODING, ACCEPT_LANGUAGE, CONTENT_DISPOSITION, COOKIE, LOCATION, SET_COOKIE};
use http::{HeaderMap, HeaderName, HeaderValue};
use reqwest::Response;
use tokio::time::Instant;
use url::{Origin, Url};
use urlmeta_model::text::excerpt;
use urlmeta_model::{ErrorCode, Options, Redirect, UrlError, address};

use super::body::{ACCEPTED_ENCODINGS, Body};
use super::slots::Slot;
use super::{Allowance, Folder, Halt, HostSlots, Network, Pauses, RobotsFiles, refusal};

const MAX_COOKIES_PER_HOP: usize = 50;
const MAX_COOKIE_BYTES: usize = 4096;

/// The requests made on behalf of one target.
#[derive(Clone)]
pub(crate) struct Visit<'a> {
    pub network: &'a Network,
    pub slots: &'a HostSlots,
    /// The only origin that gets the configured headers.
    pub origin: Origin,
    pub options: &'a Options,
    /// Without one, each request has the configured time to itself.
    pub deadline: Option<Instant>,
    pub agent: Option<Agent>,
    /// The files to obey, and the name to look for in them.
    pub robots: Option<(&'a RobotsFiles, &'a str)>,
    pub allowance: Option<Arc<Allowance>>,
    /// With these, `Retry-After` is waited for.
    pub pauses: Option<&'a Pauses>,
    pub folder: Option<&'a Folder>,
}

/// A crawler to ask as.
#[derive(Clone)]
pub(crate) struct Agent {
    pub headers: HeaderMap,
    pub max_redirects: usize,
}

/// The first answer that was not a redirect.
pub(super) struct Reply {
    pub url: Url,
    pub redirects: Vec<Redirect>,
    pub response: Response,
    /// Held until the body has been read.
    pub slot: Option<Slot>,
}

impl<'a> Visit<'a> {
    pub fn new(network: &'a Network, slots: &'a HostSlots, origin: Origin, options: &'a Options) -> Self {
        let (deadline, agent, robots, allowance, pauses, folder) = Default::default();
        Self { network, slots, origin, options, deadline, agent, robots, allowance, pauses, folder }
    }

    /// The first `limit` bytes of any kind of file.
    pub async fn bytes(&self, url: &Url, limit: usize) -> Result<Vec<u8>, Halt> {
        Ok(self.patiently(url, || self.read(url, limit, false)).await?.0)
    }

    /// `None` for a file of more than `limit` bytes, which is not downloaded if it says so.
    pub async fn whole(&self, url: &Url, limit: usize) -> Result<Option<Vec<u8>>, Halt> {
        let (bytes, is_whole) = self.patiently(url, || self.read(url, limit + 1, true)).await?;
        Ok(is_whole.then_some(bytes))
    }

    /// Up to `limit` bytes, and whether the file ended before that.
    async fn read(&self, url: &Url, limit: usize, needs_whole: bool) -> Result<(Vec<u8>, bool), Halt> {
        let Reply { response, slot: _slot, .. } =
            self.get(url.clone(), &[(ACCEPT_ENCODING, ACCEPTED_ENCODINGS)]).await?;
        let (mut body, mut bytes) =
            (self.body(refusal::unless_success(response).await?, limit, limit).await?, Vec::new());
        let is_longer = needs_whole && body.length >= Some(limit as u64) || body.fill(&mut bytes, limit).await?;
        Ok((bytes, !is_longer))
    }

    pub(super) async fn body(&self, response: Response, limit: usize, held_limit: usize) -> Result<Body, UrlError> {
        Ok(Body::open(response, limit, held_limit).await?.charged_to(self.allowance.clone()))
    }

    pub(super) async fn get(&self, mut url: Url, accept: &[(HeaderName, &'static str)]) -> Result<Reply, Halt> {
        let max_redirects = self.agent.as_ref().map_or(self.network.config.max_redirects, |agent| agent.max_redirects);
        let (mut cookies, mut redirects) = (CookieStore::new(), Vec::new());
        for hop in 0..=max_redirects {
            if let Some(folder) = self.folder
                && let Some(response) = folder.answer(&url).await
            {
                return Ok(Reply { url, redirects, response, slot: None });
            }
            if self.network.config.offline {
                return Err(Halt::Offline);
            }
            let in_context = |error| if hop == 0 { error } else { after_redirect(error) };
            let target = self.network.guard.vet(&url).map_err(in_context)?;
            if let Some((files, token)) = self.robots {
                self.obey(files, token, &url).await?;
            }
            let slot = self.slots.take(&url).await;
            self.allowance.iter().try_for_each(|allowance| allowance.take_request())?;
            let response = self.network.send(target, self.headers(&url, accept, &cookies)).await.map_err(in_context)?;
            let Some(location) = location(&response) else {
                return Ok(Reply { url, redirects, response, slot: Some(slot) });
            };
            let offered =
                response.headers().get_all(SET_COOKIE).iter().filter(|cookie| cookie.len() <= MAX_COOKIE_BYTES);
            for cookie in offered.take(MAX_COOKIES_PER_HOP) {
                // A browser ignores a bad cookie too.
                let _ = cookies.parse(&String::from_utf8_lossy(cookie.as_bytes()), &url);
            }
            redirects.push(Redirect { url: url.to_string(), status: response.status().as_u16() });
            if hop < max_redirects {
                url = address::join(&url, &location).map_err(after_redirect)?;
            }
        }
        let message = format!(
            "The address redirects more than {max_redirects} times. Look for a redirect loop, or use the final address."
        );
        Err(UrlError::new(ErrorCode::TooManyRedirects, message).into())
    }

    /// Boxed, because robots.txt is itself fetched through `get`.
    fn obey<'b>(&'b self, files: &'b RobotsFiles, token: &'b str, url: &'b Url) -> BoxFuture<'b, Result<(), Halt>> {
        Box::pin(files.check(url, token, self))
    }

    fn headers(&self, url: &Url, accept: &[(HeaderName, &'static str)], cookies: &CookieStore) -> HeaderMap {
        let mut headers: HeaderMap =
            accept.iter().map(|(name, value)| (name.clone(), HeaderValue::from_static(value))).collect();
        if let Some(language) = self.options.language.as_ref().and_then(|language| language.parse().ok()) {
            headers.insert(ACCEPT_LANGUAGE, language);
        }
        if url.origin() == self.origin {
            headers.extend(self.network.config.headers.clone());
        }
        if let Some(agent) = &self.agent {
            headers.extend(agent.headers.clone());
        }
        let given =
            headers.get_all(COOKIE).iter().map(|cookie| String::from_utf8_lossy(cookie.as_bytes()).into_owned());
        let pairs: Vec<String> =
            given.chain(cookies.get_request_values(url).map(|(name, value)| format!("{name}={value}"))).collect();
        if let Some(cookie) = HeaderValue::try_from(pairs.join("; ")).ok().filter(|cookie| !cookie.is_empty()) {
            headers.insert(COOKIE, cookie);
        }
        headers
    }
}

/// Servers send raw UTF-8 here. Other bytes are percent-encoded as they are, as browsers do.
fn location(response: &Response) -> Option<String> {
    let is_redirect = matches!(response.status().as_u16(), 301 | 302 | 303 | 307 | 308);
    let chunks = response.headers().get(LOCATION).filter(|_| is_redirect)?.as_bytes().utf8_chunks();
    let escape = |bytes: &[u8]| bytes.iter().map(|byte| format!("%{byte:02X}")).collect::<String>();
    Some(chunks.map(|chunk| chunk.valid().to_owned() + &escape(chunk.invalid())).collect())
}

fn after_redirect(mut error: UrlError) -> UrlError {
    error.message = format!("It redirects to an address that cannot be read. {}", error.message);
    error
}

/// A header's last value as text, or an empty one.
pub(super) fn header_text(headers: &HeaderMap, name: HeaderName) -> String {
    let value = headers.get_all(name).iter().next_back().map(HeaderValue::as_bytes);
    String::from_utf8_lossy(value.unwrap_or_default()).into_owned()
}

/// `text/html` from `Text/HTML; charset=utf-8`.
pub(crate) fn media_type(content_type: &str) -> String {
    excerpt(content_type.split([';', ',']).next().unwrap_or_default().trim(), 100).to_ascii_lowercase()
}

pub(crate) fn is_attachment(headers: &HeaderMap) -> bool {
    media_type(&header_text(headers, CONTENT_DISPOSITION)) == "attachment"
}

//! Follows one URL's redirects, vetting every hop.

use cookie_store::CookieStore;
use http::header::{ACCEPT_LANGUAGE, COOKIE, LOCATION, SET_COOKIE};
use http::{HeaderMap, HeaderName, HeaderValue};
use reqwest::Response;
use url::{Origin, Url};
use urlmeta_model::text::excerpt;
use urlmeta_model::{ErrorCode, Options, UrlError, address};

use super::slots::Slot;
use super::{HostSlots, Network};

const MAX_COOKIES_PER_HOP: usize = 50;
const MAX_COOKIE_BYTES: usize = 4096;

/// The requests made on behalf of one target.
pub(crate) struct Visit<'a> {
    pub network: &'a Network,
    pub slots: &'a HostSlots,
    /// The only origin that gets the configured headers.
    pub origin: Origin,
    pub options: &'a Options,
}

/// The first answer that was not a redirect.
pub(super) struct Reply {
    pub url: Url,
    pub response: Response,
    /// Held until the body has been read.
    pub slot: Slot,
}

impl Visit<'_> {
    pub(super) async fn get(&self, mut url: Url, accept: &[(HeaderName, &'static str)]) -> Result<Reply, UrlError> {
        let max_redirects = self.network.config.max_redirects;
        let mut cookies = CookieStore::new();
        for hop in 0..=max_redirects {
            let in_context = |error| if hop == 0 { error } else { after_redirect(error) };
            let target = self.network.guard.vet(&url).map_err(in_context)?;
            let slot = self.slots.take(&url).await;
            let response = self.network.send(target, self.headers(&url, accept, &cookies)).await.map_err(in_context)?;
            let Some(location) = location(&response) else { return Ok(Reply { url, response, slot }) };
            let offered =
                response.headers().get_all(SET_COOKIE).iter().filter(|cookie| cookie.len() <= MAX_COOKIE_BYTES);
            for cookie in offered.take(MAX_COOKIES_PER_HOP) {
                // A browser ignores a bad cookie too.
                let _ = cookies.parse(&String::from_utf8_lossy(cookie.as_bytes()), &url);
            }
            if hop < max_redirects {
                url = address::join(&url, &location).map_err(after_redirect)?;
            }
        }
        let message = format!(
            "The address redirects more than {max_redirects} times. Look for a redirect loop, or use the final address."
        );
        Err(UrlError::new(ErrorCode::TooManyRedirects, message))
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
pub(super) fn media_type(content_type: &str) -> String {
    excerpt(content_type.split([';', ',']).next().unwrap_or_default().trim(), 100).to_ascii_lowercase()
}

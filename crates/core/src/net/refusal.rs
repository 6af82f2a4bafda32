//! Explains an answer that is not 2xx, and recognises bot protection.

use std::time::Duration;

use http::HeaderMap;
use http::header::RETRY_AFTER;
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::Response;
use urlmeta_model::{ErrorCode, UrlError, bot_protection};

use super::Halt;
use super::body::Body;
use super::visit::header_text;

/// An error page is worth only a brief look.
const PEEK_BYTES: usize = 16 * 1024;
const PEEK_TIME: Duration = Duration::from_millis(250);

pub(crate) fn has_challenge_header(headers: &HeaderMap) -> bool {
    bot_protection::HEADERS.iter().any(|&name| headers.contains_key(name))
}

pub(super) async fn unless_success(response: Response) -> Result<Response, Halt> {
    if response.status().is_success() { Ok(response) } else { Err(explain(response).await) }
}

async fn explain(response: Response) -> Halt {
    let status = response.status().as_u16();
    let retry_after = retry_after(response.headers()).filter(|_| matches!(status, 429 | 503));
    let is_challenge = has_challenge_header(response.headers())
        || matches!(status, 403 | 429 | 503) && shows_a_challenge(response).await;
    let advice = match status {
        _ if is_challenge => {
            "its bot protection asked for a browser. Platforms' crawlers may be stopped too, so let them through; or check the page from your own machine with urlmeta inspect."
        }
        300..=399 => {
            "a redirect that gives no address to follow. Have the server send 301 or 302 with a Location header."
        }
        401 => "the page needs a login. Platforms cannot log in, so serve the preview tags without one.",
        403 => {
            "it does not allow this request. Check that the page is public and that no firewall rule blocks crawlers."
        }
        404 => "there is no page at this address. Check it for typos, and that the page is published.",
        410 => "the page has been removed for good. Share its replacement, or redirect this address to it.",
        429 => "it is getting too many requests. Wait a while, then try again with fewer of its URLs at once.",
        500..=599 => "its server failed. Try again later; if it lasts, look in the server's logs.",
        _ => "it did not accept the request. Check that the address opens in a private browser window.",
    };
    let mut error = UrlError::new(ErrorCode::HttpError, format!("The site answered {status}: {advice}"));
    error.status = Some(status);
    Halt::Refused { error, is_challenge, retry_after }
}

/// The header holds seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = header_text(headers, RETRY_AFTER);
    let until = || DateTimeParser::new().parse_timestamp(&text).ok();
    let by_date = || Some(Timestamp::now().duration_until(until()?).try_into().unwrap_or_default());
    text.trim().parse().ok().map(Duration::from_secs).or_else(by_date)
}

async fn shows_a_challenge(response: Response) -> bool {
    let mut start = Vec::new();
    let peek = async { Body::open(response, PEEK_BYTES, PEEK_BYTES).await?.fill(&mut start, PEEK_BYTES).await };
    // Whatever arrived is enough to judge by.
    let _ = tokio::time::timeout(PEEK_TIME, peek).await;
    bot_protection::shows_in(&String::from_utf8_lossy(&start))
}

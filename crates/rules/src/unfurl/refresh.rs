//! Tells a stub that only sends browsers on from a page that reloads itself.

use url::Url;
use urlmeta_model::{UrlError, address};

use crate::Document;

/// After a longer delay, the page is meant to be read.
const MAX_DELAY_SECONDS: u32 = 1;
/// A stub has no more text than a line or two.
const STUB_TEXT_BYTES: usize = 1000;

/// Where an immediate meta refresh of the page at `url` leads. It fails as a redirect to that address would.
pub fn refresh(document: &Document, url: &Url) -> Option<Result<Url, UrlError>> {
    let seen = &document.content.observations;
    let written = immediate_target(seen.refresh.as_deref()?)?;
    let is_a_page_itself = seen.has_preview_tags || seen.text_bytes >= STUB_TEXT_BYTES;
    if is_a_page_itself && document.content.card.is_refresh_for_no_script {
        return None;
    }

    match address::join(&document.content.base, written) {
        Ok(next) if next[..url::Position::AfterQuery] == url[..url::Position::AfterQuery] => None,
        // It opens an app, and has a card for those who lack the app.
        Err(_) if is_a_page_itself => None,
        next => Some(next),
    }
}

/// The address in `0; url=/next`.
fn immediate_target(content: &str) -> Option<&str> {
    let after_seconds = content.trim_start_matches(|c: char| c.is_ascii_digit());
    let seconds = &content[..content.len() - after_seconds.len()];
    let is_immediate = content.starts_with('.') || seconds.parse().is_ok_and(|delay: u32| delay <= MAX_DELAY_SECONDS);
    let rest = after_seconds.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let rest = rest.trim_start_matches([';', ',', ' ']);
    let quoted = match rest.split_once('=') {
        Some((name, value)) if name.trim().eq_ignore_ascii_case("url") => value,
        _ => rest,
    };
    let target = quoted.trim_matches([' ', '\'', '"']);
    (is_immediate && !target.is_empty()).then_some(target)
}

//! A URL that gave no page.

use urlmeta_model::{ErrorCode, Failure};
use yew::prelude::*;

use super::copy;
use super::icon::Icon;
use crate::hooks::sends;
use crate::present;
use crate::state::Action;
use crate::store::Store;

pub(super) fn failure(failure: &Failure, index: usize, store: &Store) -> Html {
    let is_retrying = store.job.as_ref().is_some_and(|job| job.retry_of == Some(index));
    html! {
        <div class="card failure">
            <span class="badge poor">{ headline(failure) }</span>
            <h3><bdi>{ &failure.url }</bdi></h3>
            <p>{ &failure.error.message }</p>
            { present::command_for(failure).map(copy::command) }
            <button class="button" aria-disabled={(!store.can_send()).to_string()} onclick={sends(store, move || Action::Retry(index))}>
                { Icon::Retry.view() }{ if is_retrying { "Retrying…" } else { "Retry" } }
            </button>
        </div>
    }
}

fn headline(failure: &Failure) -> String {
    let words = match failure.error.code {
        ErrorCode::HttpError => return format!("HTTP {}", failure.error.status.unwrap_or_default()),
        ErrorCode::InvalidUrl | ErrorCode::UnsupportedProtocol => "Not a web address",
        ErrorCode::BlockedPort | ErrorCode::BlockedHost => "Not a public address",
        ErrorCode::DnsError => "Host not found",
        ErrorCode::ConnectionRefused => "Connection refused",
        ErrorCode::Timeout => "Timed out",
        ErrorCode::TooManyRedirects => "Too many redirects",
        ErrorCode::UnsupportedContentType => "Not a web page",
        ErrorCode::ResponseTooLarge => "Page too large",
        ErrorCode::NetworkError => "Network error",
    };
    words.to_owned()
}

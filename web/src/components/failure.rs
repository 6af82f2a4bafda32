//! A URL that gave no page.

use urlmeta_model::{ErrorCode, Failure};
use yew::prelude::*;

use super::icon::Icon;
use super::{copy, platforms};
use crate::hooks::sends;
use crate::present;
use crate::state::Action;
use crate::store::Store;

pub(super) fn failure(failure: &Failure, index: usize, store: &Store) -> Html {
    // A site that turns urlmeta away may still let the platforms in.
    let may_admit_crawlers =
        matches!(failure.error.status, Some(401 | 403 | 406 | 429 | 503)) && failure.platforms.is_none();
    html! {
        <div class="card failed">
            <div class="failure">
                <span class="badge poor">{ headline(failure) }</span>
                <h3><bdi>{ &failure.url }</bdi></h3>
                <p>{ &failure.error.message }</p>
                { present::command_for(failure).map(copy::command) }
                <div class="exports">
                    <button class="button" aria-disabled={(!store.can_send()).to_string()} onclick={sends(store, move || Action::Retry(index))}>
                        { Icon::Retry.view() }{ if store.is_fetching(index, false) { "Retrying…" } else { "Retry" } }
                    </button>
                    { may_admit_crawlers.then(|| platforms::crawler_button(index, store)) }
                </div>
            </div>
            if failure.platforms.is_some() {
                <div class="analysis">{ platforms::section(index, store, true) }</div>
            }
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

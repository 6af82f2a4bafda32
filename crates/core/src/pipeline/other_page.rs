//! Requests another page that a rule wants to compare with, such as the one that og:url names.

use std::sync::Arc;

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_fetch::{Clock, Failed, FetchError};
use urlmeta_model::UrlError;
use urlmeta_rules::{OtherPage, PageContent};

use super::outcomes::{Fetched, Loaded, OtherPageOutcome};
use super::setup::Pipeline;

/// Statuses that say who is asking, or how often, and not whether the page is there.
const INCONCLUSIVE_STATUSES: [u16; 8] = [401, 403, 406, 407, 408, 429, 451, 503];

impl Pipeline {
    /// What that page names in its turn is not followed.
    pub(super) async fn other_page(&self, url: &Url, mut clock: Clock) -> OtherPageOutcome {
        let mut pipeline = self.clone();
        pipeline.depth = Depth::Details;
        Arc::make_mut(&mut pipeline.options).allow_partial = true;
        let (final_url, content, loaded) = match pipeline.load(url, &mut clock).await {
            Ok(Fetched::Page(page)) if is_in_doubt(&page) => (page.url, PageContent::Unknown, None),
            Ok(Fetched::Page(page)) => (page.url.clone(), PageContent::Page(page.document.clone()), Some(page.into())),
            Ok(Fetched::File(file)) => (file.url, PageContent::File, None),
            Err(failed) => (failed.url.clone(), content_after(&failed), None),
        };
        OtherPageOutcome { page: OtherPage { url: url.clone(), final_url, content }, loaded }
    }
}

/// Whether what came may not have the real page's tags.
fn is_in_doubt(page: &Loaded) -> bool {
    let is_head_cut = page.document.delivery.cut.is_some() && !page.document.content.observations.has_whole_head;
    is_head_cut || page.document.is_bot_challenge()
}

fn content_after(failed: &Failed) -> PageContent {
    match failed.error {
        FetchError::Refused { status, is_bot_protection, .. } => {
            if is_bot_protection || INCONCLUSIVE_STATUSES.contains(&status) || status > 599 {
                PageContent::Unknown
            } else {
                PageContent::Broken(format!("It answers {status}."))
            }
        }
        FetchError::PrivateAddress | FetchError::ReservedAddress => {
            PageContent::Broken("Its host is not on the public internet.".to_owned())
        }
        FetchError::Address(_)
        | FetchError::HostNotFound
        | FetchError::ConnectionRefused
        | FetchError::Tls(_)
        | FetchError::TooManyRedirects(_) => PageContent::Broken(UrlError::from(failed).message),
        _ => PageContent::Unknown,
    }
}

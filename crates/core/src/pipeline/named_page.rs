//! Requests the addresses that a page names as its own, in og:url and its canonical link.

use std::sync::Arc;

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_fetch::{Clock, Failed, FetchError};
use urlmeta_model::UrlError;
use urlmeta_rules::canonical::{self, Answer, NamedPage};
use urlmeta_rules::platforms::spec::Quirk;

use super::{Loaded, Pipeline, Resource};

/// Statuses that say who is asking, or how often, and not whether the page is there.
const INCONCLUSIVE_STATUSES: [u16; 8] = [401, 403, 406, 407, 408, 429, 451, 503];

/// What is at one address, for every page that names it.
#[derive(Clone)]
pub(crate) struct Outcome {
    final_url: Url,
    answer: Answer,
    /// Keeps the page's room in the memory budget.
    page: Option<Arc<Loaded>>,
}

impl Outcome {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.final_url.as_str().len() + self.page.as_ref().map_or(0, |page| page.bytes)
    }
}

impl Pipeline {
    pub(super) async fn named_pages(&self, page: &Loaded, clock: &Clock) -> Vec<NamedPage> {
        let wanted = &page.pages_wanted;
        let is_link_followed = self.platforms.iter().any(|platform| platform.has(Quirk::FollowsCanonical));
        let named = async |url: Option<&Url>, is_followed: bool| {
            let (mut named, found) = self.named_page(url?, clock).await;
            if let Some(found) = found.filter(|_| is_followed)
                && named.other_card(&page.document).is_some()
            {
                let images = self.images(&found.images_wanted, clock).await;
                named.images = images.into_iter().map(|image| image.check).collect();
            }
            Some(named)
        };
        let (og_url, link) =
            tokio::join!(named(wanted.og_url.as_ref(), true), named(wanted.link.as_ref(), is_link_followed));
        og_url.into_iter().chain(link).collect()
    }

    async fn named_page(&self, url: &Url, clock: &Clock) -> (NamedPage, Option<Arc<Loaded>>) {
        let request = Box::pin(self.load_named(url, *clock));
        let Outcome { final_url, answer, page } = self.named_pages.get(url.as_str(), request).await;
        (NamedPage { url: url.clone(), final_url, answer, images: Vec::new() }, page)
    }

    /// What that page names in its turn is not followed.
    async fn load_named(&self, url: &Url, mut clock: Clock) -> Outcome {
        let platforms = self.platforms.iter().copied().filter(|platform| canonical::is_follower(platform)).collect();
        let mut pipeline = Self { depth: Depth::Details, platforms, is_thorough: false, ..self.clone() };
        Arc::make_mut(&mut pipeline.options).allow_partial = true;
        match pipeline.load(url, &mut clock).await {
            Ok(Resource::Page(page)) if is_in_doubt(&page) => {
                Outcome { final_url: page.url, answer: Answer::Unknown, page: None }
            }
            Ok(Resource::Page(page)) => Outcome {
                final_url: page.url.clone(),
                answer: Answer::Page(page.document.clone()),
                page: Some(page.into()),
            },
            Ok(Resource::File(file)) => Outcome { final_url: file.url, answer: Answer::File, page: None },
            Err(failed) => Outcome { answer: answer_to(&failed), final_url: failed.url, page: None },
        }
    }
}

/// Whether what came may not have the real page's tags.
fn is_in_doubt(page: &Loaded) -> bool {
    let is_head_cut = page.document.delivery.cut.is_some() && !page.document.content.observations.has_whole_head;
    is_head_cut || page.document.is_bot_challenge()
}

fn answer_to(failed: &Failed) -> Answer {
    match failed.error {
        FetchError::Refused { status, is_bot_protection } => {
            if is_bot_protection || INCONCLUSIVE_STATUSES.contains(&status) || status > 599 {
                Answer::Unknown
            } else {
                Answer::Broken(format!("It answers {status}."))
            }
        }
        FetchError::PrivateAddress | FetchError::ReservedAddress => {
            Answer::Broken("Its host is not on the public internet.".to_owned())
        }
        FetchError::Address(_)
        | FetchError::HostNotFound
        | FetchError::ConnectionRefused
        | FetchError::Tls(_)
        | FetchError::TooManyRedirects(_) => Answer::Broken(UrlError::from(failed).message),
        _ => Answer::Unknown,
    }
}

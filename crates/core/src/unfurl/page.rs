//! Makes a page's card: drafts it on a worker, then requests its oEmbed document, image and icon side by side.

use std::sync::Arc;

use url::Url;
use urlmeta_fetch::{Failed, FetchError};
use urlmeta_model::unfurl::{LinkCard, LinkImage};
use urlmeta_model::{Redirect, UrlError};
use urlmeta_rules::Document;
use urlmeta_rules::unfurl::{self, Candidate};

use super::{Found, Unfurling, is_passing};
use crate::pipeline::{Loaded, Oembed, REPORT_BYTES};

/// Where one answer leads.
pub(super) enum Step {
    Card(Box<Found<LinkCard>>),
    /// `passed` ends with the page that has the meta refresh.
    Refresh {
        passed: Vec<Redirect>,
        next: Url,
    },
}

/// What the page alone shows.
struct Draft {
    card: LinkCard,
    images: Vec<Candidate>,
    icons: Vec<Url>,
}

enum Reading {
    Draft(Box<Draft>),
    Refresh(Result<Url, UrlError>),
}

impl Unfurling {
    pub(super) async fn of_page(&self, page: Loaded) -> Result<Step, Box<Failed>> {
        let mut passed = page.document.delivery.redirects.clone();
        let (link, url) = (self.link.clone(), page.url.clone());
        let reading = self.on_worker(&page, move |document| read(document, &link, &url)).await;
        let error = match reading {
            Ok(Reading::Draft(draft)) => return Ok(Step::Card(Box::new(self.complete(*draft, &page).await))),
            Ok(Reading::Refresh(next)) => {
                passed.push(Redirect { url: page.url.to_string(), status: page.document.delivery.status });
                match next {
                    Ok(next) => return Ok(Step::Refresh { passed, next }),
                    Err(error) => FetchError::Address(error),
                }
            }
            Err(error) => error,
        };
        Err(Box::new(Failed { error, url: page.url, redirects: passed }))
    }

    async fn complete(&self, draft: Draft, page: &Loaded) -> Found<LinkCard> {
        let mut card = draft.card;
        if card.wall.is_some() {
            return Found::complete(card);
        }
        let pictured = async {
            let (oembed, declared) = tokio::join!(self.oembed(page), self.first_that_loads(&draft.images));
            let mut is_incomplete = oembed.is_incomplete || declared.is_incomplete;
            let mut image = declared.value;
            if oembed.value.is_some() || image.is_none() {
                let filled = self.fill_gaps(page, oembed.value, image.is_none()).await;
                is_incomplete |= filled.is_err();
                let (fuller_card, others) = filled.unwrap_or_default();
                card = fuller_card.unwrap_or(card);
                let other = self.first_that_loads(&others).await;
                is_incomplete |= other.is_incomplete;
                image = image.or(other.value);
            }
            card.image = image;
            Found { value: card, is_incomplete }
        };
        let (Found { value: mut card, is_incomplete }, icon) = tokio::join!(pictured, self.icon(&draft.icons));
        card.icon = icon.value;
        // A player is not requested, but a client must not be sent where urlmeta itself would not go.
        let is_allowed = |address: &str| address.parse().is_ok_and(|url| self.pipeline.network.vet(&url).is_ok());
        card.player = card.player.filter(|player| is_allowed(&player.url));
        let has_stalled = page.document.delivery.cut == Some(urlmeta_rules::Cut::Stalled);
        Found { value: card, is_incomplete: is_incomplete || icon.is_incomplete || has_stalled }
    }

    /// The card anew where there is an oEmbed document, and more pictures where one is wanted.
    async fn fill_gaps(
        &self,
        page: &Loaded,
        oembed: Oembed,
        wants_image: bool,
    ) -> Result<(Option<LinkCard>, Vec<Candidate>), FetchError> {
        let (link, url) = (self.link.clone(), page.url.clone());
        let job = move |document: &Document| {
            let oembed = oembed.as_ref().map(|held| &held.0);
            let card = oembed.map(|oembed| unfurl::of_page(document, Some(oembed), &link, &url));
            (card, if wants_image { unfurl::other_images(document, oembed) } else { Vec::new() })
        };
        self.on_worker(page, job).await
    }

    async fn oembed(&self, page: &Loaded) -> Found<Oembed> {
        let Some(url) = &page.document.content.oembed_url else { return Found::complete(None) };
        match Box::pin(self.pipeline.fetch_oembed(url, self.side_clock())).await {
            Ok(document) => Found::complete(document),
            Err(error) => Found { value: None, is_incomplete: is_passing(&error) },
        }
    }

    async fn first_that_loads(&self, candidates: &[Candidate]) -> Found<Option<LinkImage>> {
        let mut is_incomplete = false;
        for candidate in candidates {
            let outcome = Box::pin(self.pipeline.image(&candidate.url, self.side_clock())).await;
            match &outcome.error {
                Some(error) => is_incomplete |= is_passing(error),
                None => {
                    if let Some(image) = candidate.accepted(&outcome.check) {
                        return Found { value: Some(image), is_incomplete };
                    }
                }
            }
        }
        Found { value: None, is_incomplete }
    }

    async fn on_worker<T: Send + 'static>(
        &self,
        page: &Loaded,
        job: impl FnOnce(&Document) -> T + Send + 'static,
    ) -> Result<T, FetchError> {
        let document = Arc::clone(&page.document);
        self.pipeline.network.workers.run(REPORT_BYTES, &self.clock.resumed(), move || job(&document)).await
    }
}

fn read(document: &Document, link: &Url, url: &Url) -> Reading {
    let card = unfurl::of_page(document, None, link, url);
    // A challenge refreshes to its next step, which only a browser passes.
    if !document.is_bot_challenge()
        && let Some(next) = unfurl::refresh(document, url)
    {
        return Reading::Refresh(next);
    }
    Reading::Draft(Box::new(Draft { card, images: unfurl::declared_images(document), icons: unfurl::icons(document) }))
}

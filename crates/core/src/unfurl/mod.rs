//! Schedules the pipeline for one link's card: follows stubs, and tells a page from a file or a wall.

mod file;
mod icon;
mod page;

use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;
use tokio_util::task::AbortOnDropHandle;
use url::Url;
use urlmeta_extract::Depth;
use urlmeta_fetch::{Accept, Client, Clock, Failed, FetchError, OwnQueue};
use urlmeta_model::unfurl::{LinkCard, Wall};
use urlmeta_model::{Options, Redirect, UrlError, address};
use urlmeta_rules::unfurl;

pub(crate) use self::icon::KnownIcons;
use self::page::Step;
use crate::Inspector;
use crate::pipeline::{Pipeline, Resource};

/// A side request gets this part of a link's time, so that one that hangs leaves time for the next.
const SIDE_REQUEST_SHARE: u32 = 3;

/// How to unfurl a link.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnfurlOptions {
    /// Sent as `Accept-Language`, such as `de` or `pt-BR, pt;q=0.8`.
    pub language: Option<String>,
}

/// What a fetch gave, before it is addressed to a caller.
#[derive(Clone)]
pub struct Unfurled {
    /// A card's `url` is still empty.
    pub outcome: Result<LinkCard, UrlError>,
    /// How long it holds.
    pub durability: Durability,
}

/// How long an outcome is worth keeping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// A whole card.
    Lasting,
    /// A lasting failure, a wall, or a card that lacks a part for a passing reason.
    Brief,
    /// A failure that may be over with the next request.
    Passing,
    /// The site said `no-store` or `private`.
    Forbidden,
}

impl Inspector {
    /// The best card for any link: a page, a picture, a PDF or another file. It is always fetched afresh.
    ///
    /// An address without a scheme gets `https://`.
    pub async fn unfurl(&self, url: &str, options: UnfurlOptions) -> Result<LinkCard, UrlError> {
        let link = self.link(url)?;
        let card = self.unfurl_link(&link, options, None).await.outcome?;
        Ok(Unfurled::addressed(card, url, &link))
    }

    /// Reads an address, and refuses all that can be refused without a request.
    #[doc(hidden)]
    pub fn link(&self, url: &str) -> Result<Url, UrlError> {
        let link = if self.network.config.local { address::parse_local(url) } else { address::parse(url) }?;
        self.network.vet(&link).map_err(|error| UrlError::from(&error))?;
        Ok(link)
    }

    /// The outcome is the same for every fragment of `link`.
    #[doc(hidden)]
    pub async fn unfurl_link(&self, link: &Url, options: UnfurlOptions, deadline: Option<Instant>) -> Unfurled {
        let mut link = link.clone();
        link.set_fragment(None);
        let clock = Clock::start(self.network.config.fetch_timeout, deadline.map(Into::into));
        let unfurling = Unfurling::new(self, link, options, clock);
        // As its own task, so that a panic costs this link alone.
        let task = AbortOnDropHandle::new(tokio::spawn(unfurling.run()));
        let failure =
            |_| Unfurled { outcome: Err(UrlError::from(&FetchError::Internal)), durability: Durability::Brief };
        task.await.unwrap_or_else(failure)
    }
}

impl Unfurled {
    /// `card` for the caller who wrote `link` as `url`. The fragment carries over redirects, as in a browser.
    pub fn addressed(mut card: LinkCard, url: &str, link: &Url) -> LinkCard {
        card.url = url.to_owned();
        if let Some(fragment) = link.fragment()
            && !card.final_url.contains('#')
        {
            card.final_url = format!("{}#{fragment}", card.final_url);
        }
        card
    }
}

/// The work on one link.
struct Unfurling {
    pipeline: Pipeline,
    icons: KnownIcons,
    link: Url,
    clock: Clock,
    forbids_storing: bool,
}

/// What was found, and whether a passing fault kept anything from being found.
struct Found<T> {
    value: T,
    is_incomplete: bool,
}

impl<T> Found<T> {
    fn complete(value: T) -> Self {
        Self { value, is_incomplete: false }
    }
}

fn is_passing(error: &FetchError) -> bool {
    UrlError::because(error.reason(), "").is_temporary()
}

impl Unfurling {
    fn new(inspector: &Inspector, link: Url, options: UnfurlOptions, clock: Clock) -> Self {
        let network = &inspector.network;
        let fetcher = Arc::new(OwnQueue::new(network.clone(), &network.workers));
        let client = Client::new(fetcher, &network.config, &link, options.language.as_deref());
        let mut page_options = Options::default();
        page_options.allow_partial = true;
        let mut pipeline = Pipeline::new(network.clone(), client, Arc::new(page_options));
        pipeline.depth = Depth::Card;
        pipeline.weighs_images = false;
        Self { pipeline, icons: inspector.icons.clone(), link, clock, forbids_storing: false }
    }

    async fn run(mut self) -> Unfurled {
        let fetched_at = format!("{:.3}", Timestamp::now());
        let (outcome, durability) = match self.follow_stubs().await {
            Ok(Found { value: mut card, is_incomplete }) => {
                card.fetched_at = fetched_at;
                let is_brief = is_incomplete || card.wall.is_some();
                (Ok(card), if is_brief { Durability::Brief } else { Durability::Lasting })
            }
            Err(failed) if is_passing(&failed.error) => {
                return Unfurled { outcome: Err(UrlError::from(&*failed)), durability: Durability::Passing };
            }
            Err(failed) => (Err(UrlError::from(&*failed)), Durability::Brief),
        };
        Unfurled { outcome, durability: if self.forbids_storing { Durability::Forbidden } else { durability } }
    }

    /// Meta refreshes and HTTP redirects count against one limit.
    async fn follow_stubs(&mut self) -> Result<Found<LinkCard>, Box<Failed>> {
        let limit = self.pipeline.client.max_redirects;
        let mut hops: Vec<Redirect> = Vec::new();
        let mut url = self.link.clone();
        let mut failed = loop {
            let Some(hops_left) = limit.checked_sub(hops.len()) else {
                break Box::new(FetchError::TooManyRedirects(limit).at(&url));
            };
            match self.visit(&url, hops_left).await {
                Ok(Step::Card(card)) => return Ok(*card),
                Ok(Step::Refresh { passed, next }) => {
                    hops.extend(passed);
                    url = next;
                }
                Err(failed) => break failed,
            }
        };
        match &mut failed.error {
            FetchError::Refused { is_bot_protection: true, .. } => {
                return Ok(Found::complete(unfurl::of_wall(Wall::Bot, &self.link, &failed.url)));
            }
            FetchError::TooManyRedirects(followed) => *followed = limit,
            _ => {}
        }
        failed.redirects.splice(..0, hops);
        Err(failed)
    }

    async fn visit(&mut self, url: &Url, max_redirects: usize) -> Result<Step, Box<Failed>> {
        let mut client = self.pipeline.client.clone();
        client.max_redirects = max_redirects;
        let response = client.follow(url, Accept::Page, &mut self.clock).await?;
        self.forbids_storing = response.head.forbids_storing;
        let mut response = response.successful(&self.clock).await?;

        let card = |card| Ok(Step::Card(Box::new(card)));
        if let Some(media_type) = self.file_type(&mut response).await? {
            return card(self.of_file(response, &media_type).await);
        }
        let (name, length) = (response.head.file_name(), response.body.length());
        match self.pipeline.read(response, &self.clock).await? {
            Resource::Page(page) => self.of_page(*page).await,
            Resource::File(file) => card(Found::complete(unfurl::of_file(&file.url, name.as_deref(), "", length))),
        }
    }

    fn side_clock(&self) -> Clock {
        self.clock.shortened(self.pipeline.network.config.fetch_timeout / SIDE_REQUEST_SHARE)
    }
}

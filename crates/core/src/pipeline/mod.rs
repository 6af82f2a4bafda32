//! The one way of a page: fetch, read, gather, report. The batch, the crawler check, the survey and
//! the unfurling of a link only schedule it.

mod gather;
mod image;
mod named_page;
mod read;

use std::sync::Arc;

use jiff::Timestamp;
use url::Url;
use urlmeta_extract::Depth;
use urlmeta_fetch::{Accept, Client, Clock, Failed, FetchError, Network, Response, Room, SharedAnswers};
use urlmeta_model::{Options, Page, Redirect};
use urlmeta_rules::canonical::PagesWanted;
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::{Document, Evidence};

pub(crate) use self::gather::{Oembed, Oembeds};
pub(crate) use self::image::ImageOutcome;
pub(crate) use self::read::{delivery, document, html};

/// What judging takes beside the document: every platform's verdict and a copy of the details.
pub(crate) const REPORT_BYTES: usize = 1 << 20;

/// The steps, for one caller and one set of options.
#[derive(Clone)]
pub(crate) struct Pipeline {
    pub network: Arc<Network>,
    pub client: Client,
    pub options: Arc<Options>,
    pub depth: Depth,
    /// Those whose images are requested.
    pub platforms: Arc<[&'static Platform]>,
    pub images: Arc<SharedAnswers<ImageOutcome>>,
    pub oembeds: Arc<Oembeds>,
    /// Whether images are read to their end, and og:url and the canonical link are requested.
    pub is_thorough: bool,
    /// Whether an image whose server states no length is read to its end, to learn its weight.
    pub weighs_images: bool,
    pub named_pages: Arc<SharedAnswers<named_page::Outcome>>,
}

/// What is at an address.
pub(crate) enum Resource {
    Page(Box<Loaded>),
    /// Anything but HTML.
    File(Box<File>),
}

pub(crate) struct File {
    pub url: Url,
    pub redirects: Vec<Redirect>,
    pub media_type: Option<String>,
}

/// A page that has been read, before any side request.
pub(crate) struct Loaded {
    /// After redirects.
    pub url: Url,
    /// Shared with the workers that look at it.
    pub document: Arc<Document>,
    /// The platforms' images, as far as the page itself shows them.
    images_wanted: Vec<Url>,
    pages_wanted: PagesWanted,
    /// About how much memory it holds.
    bytes: usize,
    pub room: Room,
}

/// A result, with the memory that it holds until it is handed over.
pub(crate) struct Reported {
    pub page: Box<Page>,
    pub room: Room,
}

impl Pipeline {
    pub fn new(network: Arc<Network>, client: Client, options: Arc<Options>) -> Self {
        Self {
            network,
            client,
            depth: depth_for(&options),
            platforms: if options.needs_verdicts() {
                platforms::chosen(&options.platforms).into()
            } else {
                Arc::default()
            },
            is_thorough: options.probe_image && options.needs_verdicts(),
            weighs_images: true,
            options,
            images: Arc::new(SharedAnswers::new(ImageOutcome::bytes)),
            oembeds: Arc::new(gather::oembeds()),
            named_pages: Arc::new(SharedAnswers::new(named_page::Outcome::bytes)),
        }
    }

    pub async fn fetch(&self, url: &Url, clock: &mut Clock) -> Result<Response, Box<Failed>> {
        self.client.get(url, Accept::Page, clock).await
    }

    /// Fetches and reads.
    pub async fn load(&self, url: &Url, clock: &mut Clock) -> Result<Resource, Box<Failed>> {
        let response = self.fetch(url, clock).await?;
        self.read(response, clock).await
    }

    /// Audits and judges, once.
    pub async fn report(&self, page: Loaded, mut evidence: Evidence, clock: &Clock) -> Result<Reported, FetchError> {
        evidence.now = Timestamp::now();
        let options = self.options.clone();
        let job = move || {
            // Only a worker that was given up on can still have it.
            let document = Arc::into_inner(page.document).ok_or(FetchError::Busy)?;
            Ok(Reported { page: Box::new(urlmeta_rules::report(document, evidence, &options)), room: page.room })
        };
        self.network.workers.run(REPORT_BYTES, &clock.resumed(), job).await?
    }
}

impl Resource {
    /// For callers to whom a file is a failure.
    pub fn into_page(self) -> Result<Loaded, Box<Failed>> {
        match self {
            Self::Page(page) => Ok(*page),
            Self::File(file) => {
                let error = FetchError::NotHtml(file.media_type);
                Err(Box::new(Failed { error, url: file.url, redirects: file.redirects }))
            }
        }
    }
}

pub(crate) fn depth_for(options: &Options) -> Depth {
    if options.include.is_empty() && !options.needs_verdicts() { Depth::Fields } else { Depth::Details }
}

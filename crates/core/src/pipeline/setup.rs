//! What every step of the pipeline works with.

use std::sync::Arc;

use jiff::Timestamp;
use url::Url;
use urlmeta_extract::{Depth, oembed};
use urlmeta_fetch::{Accept, Client, Clock, Failed, FetchError, Network, Response, RobotsFiles, Room, SharedAnswers};
use urlmeta_fetch::{BuildFolder, Fetcher};
use urlmeta_model::Options;
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::{Analysis, Document, Evidence, SideRequest};

use super::outcomes::{ImageOutcome, Loaded, Oembed, OtherPageOutcome};

/// What judging takes beside the document: every platform's verdict, and the result that is made from them.
pub(crate) const ANALYSIS_BYTES: usize = 1 << 20;

/// The build folder that answers for a site.
#[derive(Clone)]
pub(crate) struct UnpublishedSite {
    pub folder: BuildFolder,
    /// Asks the published site in the folder's place.
    pub published: Arc<dyn Fetcher>,
}

/// The steps, for one caller and one set of options.
#[derive(Clone)]
pub(crate) struct Pipeline {
    pub network: Arc<Network>,
    pub client: Client,
    pub options: Arc<Options>,
    pub depth: Depth,
    /// The platform whose crawler it asks as. `None` for urlmeta's own requests.
    pub crawler: Option<&'static Platform>,
    /// `None` where robots.txt does not count.
    pub robots: Option<Arc<RobotsFiles>>,
    /// Whether an image whose server states no length is read to its end, to learn its weight.
    pub weighs_images: bool,
    /// Whether a preview deployment answers, whose `noindex` header production will not send.
    pub is_preview: bool,
    pub build: Option<UnpublishedSite>,
    pub(super) images: Arc<SharedAnswers<ImageOutcome>>,
    pub(super) oembeds: Arc<SharedAnswers<Oembed>>,
    pub(super) pages: Arc<SharedAnswers<OtherPageOutcome>>,
}

impl Pipeline {
    pub fn new(network: Arc<Network>, client: Client, options: Arc<Options>) -> Self {
        let oembed_bytes = |document: &Oembed| if document.is_some() { oembed::MAX_KEPT_BYTES } else { 0 };
        Self {
            network,
            client,
            depth: depth_for(&options),
            options,
            crawler: None,
            robots: None,
            weighs_images: true,
            is_preview: false,
            build: None,
            images: Arc::new(SharedAnswers::new(ImageOutcome::bytes)),
            oembeds: Arc::new(SharedAnswers::new(oembed_bytes)),
            pages: Arc::new(SharedAnswers::new(OtherPageOutcome::bytes)),
        }
    }

    pub async fn fetch(&self, url: &Url, clock: &mut Clock) -> Result<Response, Box<Failed>> {
        self.client.get(url, Accept::Page, clock).await
    }

    /// Analyses on a worker, and gives what `view` makes of that, with the memory that it holds until it is handed over.
    pub async fn analyse<T: Send + 'static>(
        &self,
        page: Loaded,
        mut evidence: Evidence,
        clock: &Clock,
        view: fn(Analysis, &Options) -> T,
    ) -> Result<(T, Room), FetchError> {
        evidence.now = Timestamp::now();
        let options = self.options.clone();
        let job = move || (view(urlmeta_rules::analyse(page.document, evidence, &options), &options), page.room);
        self.network.workers.run(ANALYSIS_BYTES, &clock.resumed(), job).await
    }

    /// For evidence that has grown since.
    pub async fn analyse_again(&self, analysis: Analysis, clock: &Clock) -> Result<Analysis, FetchError> {
        let options = self.options.clone();
        let job = move || urlmeta_rules::analyse(analysis.document, analysis.evidence, &options);
        self.network.workers.run(ANALYSIS_BYTES, &clock.resumed(), job).await
    }

    /// Those that will judge what it reads.
    pub fn platforms(&self) -> Vec<&'static Platform> {
        self.crawler.map_or_else(|| platforms::chosen(&self.options.platforms), |platform| vec![platform])
    }

    pub(super) fn wanted(&self, document: &Document, evidence: &Evidence) -> Vec<SideRequest> {
        match self.crawler {
            Some(platform) => urlmeta_rules::wanted_by(platform, document, evidence, &self.options),
            None => urlmeta_rules::wanted(document, evidence, &self.options),
        }
    }
}

pub(crate) fn depth_for(options: &Options) -> Depth {
    if options.include.is_empty() && !options.needs_verdicts() { Depth::Fields } else { Depth::Details }
}

//! The library's ways in: many targets, one URL, or bytes that are at hand.

use std::sync::Arc;
use std::time::Instant;

use futures_util::{Stream, StreamExt, stream};
use url::Url;
use urlmeta_fetch::{Config, Head, LinkCallers, Network, SetupError};
use urlmeta_model::unfurl::LinkCard;
use urlmeta_model::{Options, Page, UrlError, UrlResult};
use urlmeta_rules::{Document, Evidence, analyse, platforms, wire};

use crate::batch::{Batch, Target};
use crate::pipeline;
use crate::unfurl::{self, KnownIcons, UnfurlOptions, Unfurled};

/// Targets under way or waiting for an earlier one to finish, so that a list of any length takes bounded memory.
const LOOKAHEAD: usize = 500;

/// Fetches, extracts and audits. It needs a Tokio runtime.
///
/// Make one and keep it. Its clones share their connections, their limit for each host and their memory budget.
#[derive(Clone)]
pub struct Inspector {
    pub(crate) network: Arc<Network>,
    icons: KnownIcons,
}

impl Inspector {
    /// Fails where `config` has a value out of range or a certificate that cannot be read.
    pub fn new(config: Config) -> Result<Self, SetupError> {
        Ok(Self { network: Arc::new(Network::new(config)?), icons: KnownIcons::default() })
    }

    /// Inspects one address. One without a scheme gets `https://`.
    pub async fn inspect_url(&self, url: &str, options: Options) -> Result<Page, UrlError> {
        match Batch::new(&self.network, options, None).inspect(Target::Url(url.to_owned())).await.result {
            UrlResult::Page(page) => Ok(*page),
            UrlResult::Failure(failure) => Err(failure.error),
        }
    }

    /// One result for each target, in order. Dropping the stream stops the work.
    ///
    /// Targets that are not finished at `deadline` fail with a timeout, within a second of it.
    pub fn inspect<T: IntoIterator<Item = Target>>(
        &self,
        targets: T,
        options: Options,
        deadline: Option<Instant>,
    ) -> impl Stream<Item = UrlResult> + use<T> {
        let batch = Batch::new(&self.network, options, deadline);
        let running = stream::iter(targets).map(move |target| batch.clone().inspect(target));
        running.buffered(LOOKAHEAD).map(|finished| finished.result)
    }

    /// The best card for any link: a page, a picture, a PDF or another file. It is always fetched afresh.
    ///
    /// An address without a scheme gets `https://`.
    pub async fn unfurl(&self, url: &str, options: UnfurlOptions) -> Result<LinkCard, UrlError> {
        let link = self.link(url)?;
        let (_, unfurling) = self.unfurl_link(link.clone(), options, None);
        Ok(Unfurled::addressed(unfurling.await.outcome?, url, &link))
    }

    /// Reads an address, and refuses all that can be refused without a request.
    #[doc(hidden)]
    pub fn link(&self, url: &str) -> Result<Url, UrlError> {
        self.network.parse_address(url)
    }

    /// The work on a link, and the list of those who wait for it.
    #[doc(hidden)]
    pub fn unfurl_link(
        &self,
        link: Url,
        options: UnfurlOptions,
        deadline: Option<Instant>,
    ) -> (LinkCallers, impl Future<Output = Unfurled> + use<>) {
        let (network, callers) = self.network.for_link();
        (callers, unfurl::run(network, self.icons.clone(), link, options, deadline))
    }

    /// Lets a link that another caller began use this one's turns too.
    #[doc(hidden)]
    pub fn join(&self, callers: &LinkCallers) {
        callers.add(self.network.caller);
    }

    /// A clone for one of a server's callers, who gets a fair share beside the others.
    #[doc(hidden)]
    pub fn for_new_caller(&self) -> Self {
        Self { network: Arc::new(self.network.for_new_caller()), icons: self.icons.clone() }
    }

    /// How much of [`Config::memory_bytes`] is in use now.
    #[doc(hidden)]
    pub fn memory_in_use(&self) -> usize {
        self.network.workers.bytes_in_use()
    }
}

/// Inspects HTML that is at hand, as the page at `url`. It makes no request and needs no runtime.
///
/// The image is therefore not checked, and of `options` only `include` and `platforms` count. All of `html` is read, in time that is
/// linear in its length.
pub fn inspect_html(html: &[u8], url: &Url, options: &Options) -> Page {
    let head = Head::for_file(200, None);
    let delivery = pipeline::delivery(&head, Vec::new());
    let chosen = platforms::chosen(&options.platforms);
    let document = Document::read(pipeline::html(html, url, &head), delivery, pipeline::depth_for(options), &chosen);
    let evidence = Evidence { now: jiff::Timestamp::now(), ..Evidence::default() };
    let mut page = wire::page(&analyse(document.into(), evidence, options), options);
    page.url = url.to_string();
    page
}

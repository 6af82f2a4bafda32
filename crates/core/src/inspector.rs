//! The library's ways in: many targets, one URL, or bytes that are at hand.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use futures_util::{Stream, StreamExt, stream};
use url::Url;
use urlmeta_fetch::{Config, Head, Network, SetupError};
use urlmeta_model::{Options, Page, UrlError, UrlResult};
use urlmeta_rules::Evidence;

use crate::batch::Batch;
use crate::pipeline;
use crate::unfurl::KnownIcons;

/// Targets under way or waiting for an earlier one to finish, so that a list of any length takes bounded memory.
const LOOKAHEAD: usize = 500;

/// Something to inspect.
#[non_exhaustive]
pub enum Target {
    /// An address as a person typed it.
    Url(String),
    /// HTML that is already at hand.
    Html {
        /// What the result has as its `url`.
        name: String,
        /// Where the page would be served.
        url: Url,
        /// Awaited when the target's turn comes.
        body: BoxFuture<'static, Result<Vec<u8>, UrlError>>,
    },
    /// An entry that is known to be bad, and keeps its place among the results.
    Refused {
        /// What the result has as its `url`.
        entry: String,
        /// What the result has as its `error`.
        error: UrlError,
    },
}

/// Fetches, extracts and audits. It needs a Tokio runtime.
///
/// Make one and keep it. Its clones share their connections, their limit for each host and their memory budget.
#[derive(Clone)]
pub struct Inspector {
    pub(crate) network: Arc<Network>,
    pub(crate) icons: KnownIcons,
}

impl Inspector {
    /// Fails where `config` has a value out of range or a certificate that cannot be read.
    pub fn new(config: Config) -> Result<Self, SetupError> {
        Ok(Self { network: Arc::new(Network::new(config)?), icons: KnownIcons::default() })
    }

    /// Inspects one address. One without a scheme gets `https://`.
    pub async fn inspect_url(&self, url: &str, options: Options) -> Result<Page, UrlError> {
        match Batch::new(self.network.clone(), options, None).inspect(Target::Url(url.to_owned())).await.result {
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
        let batch = Batch::new(self.network.clone(), options, deadline);
        let running = stream::iter(targets).map(move |target| batch.clone().inspect(target));
        running.buffered(LOOKAHEAD).map(|finished| finished.result)
    }

    /// How much of [`Config::memory_bytes`] is in use now.
    pub fn memory_in_use(&self) -> usize {
        self.network.workers.bytes_in_use()
    }
}

/// Inspects HTML that is at hand, as the page at `url`. It makes no request and needs no runtime.
///
/// The image is therefore not checked, and of `options` only `include` and `platforms` count. All of `html` is read, in time that is
/// linear in its length.
pub fn inspect_html(html: &[u8], url: &Url, options: &Options) -> Page {
    let head = Head::of_file(200, None);
    let delivery = pipeline::delivery(&head, Vec::new());
    let mut document = pipeline::document(html, url, &head, delivery, pipeline::depth_for(options));
    if !options.platforms.is_empty() {
        document.add_extras(pipeline::html(html, url, &head), &urlmeta_rules::platforms::chosen(&options.platforms));
    }
    let mut page =
        urlmeta_rules::report(document, Evidence { now: jiff::Timestamp::now(), ..Evidence::default() }, options);
    page.url = url.to_string();
    page
}

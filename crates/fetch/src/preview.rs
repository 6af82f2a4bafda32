//! The fetcher that reads a site from a preview deployment of it.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use url::{Position, Url};
use urlmeta_model::address;

use crate::{Clock, FetchError, Fetcher, Reply};

/// One host that stands in for another. Only the origins count.
#[derive(Clone)]
pub struct PreviewHosts {
    pub preview: Url,
    pub production: Url,
}

impl PreviewHosts {
    /// The address that `url` will have once the preview is published.
    pub fn published(&self, url: Url) -> Url {
        if url.origin() == self.preview.origin() { moved(&url, &self.production) } else { url }
    }

    /// Where to request `url`. `None` if it is another site's.
    fn on_preview(&self, url: &Url) -> Option<Url> {
        let is_own = address::is_same_site(url, &self.production) || url.origin() == self.preview.origin();
        is_own.then(|| moved(url, &self.preview))
    }
}

fn moved(url: &Url, site: &Url) -> Url {
    let text = [&site[..Position::BeforePath], &url[Position::BeforePath..]].concat();
    text.parse().unwrap_or_else(|_| site.clone())
}

/// Its callers see only production's addresses, and production gets no request.
pub struct OnPreview {
    pub inner: Arc<dyn Fetcher>,
    pub hosts: PreviewHosts,
    /// For every request to the preview, such as its password.
    pub headers: HeaderMap,
}

impl Fetcher for OnPreview {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        let Some(url) = self.hosts.on_preview(url) else { return self.inner.send(url, headers, clock) };
        Box::pin(async move {
            let mut all_headers = self.headers.clone();
            all_headers.extend(headers);
            let mut reply = self.inner.send(&url, all_headers, clock).await?;
            if let Some(location) = &mut reply.head.location
                && let Ok(next) = address::join(&url, location)
            {
                *location = self.hosts.published(next).into();
            }
            Ok(reply)
        })
    }
}

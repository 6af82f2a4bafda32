//! Lists a site's pages without inspecting them. It serves strangers, so its bounds are far tighter than a survey's.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_extract::sitemap::Sitemap;
use urlmeta_fetch::{Client, Clock, FetchError, ObeyingRobots, OwnQueue, RobotsAnswer, RobotsFiles, TrafficLimit};
use urlmeta_model::{ErrorCode, ErrorReason, Options, PRODUCT, PageList, PageSource, UrlError, address};

use super::non_pages;
use super::reader::{NoSitemap, fetch_sitemap};
use super::start::{USUAL_SITEMAP, is_named_as_sitemap};
use crate::Inspector;
use crate::pipeline::{Pipeline, Resource};

const MAX_SITEMAPS: usize = 20;
/// Each is held against robots.txt, which takes time.
const MAX_ENTRIES: usize = 5000;
/// The sitemap protocol's own limit.
const MAX_ADDRESS_BYTES: usize = 2048;

/// The pages in the sitemap at `url`, or in its site's sitemaps, or else that page and those that it links to.
pub async fn list_pages(inspector: &Inspector, url: &str, deadline: Instant) -> PageList {
    let url = match inspector.link(url) {
        Ok(url) => url,
        Err(error) => {
            let mut list = PageList::new(PageSource::Links);
            list.error = Some(error);
            return list;
        }
    };
    let mut search = Search::new(inspector, &url, deadline);
    match tokio::time::timeout_at(deadline.into(), search.run(url)).await {
        Ok(Ok(())) => {}
        Ok(Err(error)) => search.fail(error),
        Err(_) => search.fail(UrlError::because(ErrorReason::SiteTooSlow, "The site did not list its pages in time.")),
    }
    let mut list = search.list;
    if list.pages.is_empty() {
        list.error = list.error.or(search.blocked);
    } else {
        list.error = None;
    }
    list
}

struct Search {
    /// Its client obeys robots.txt.
    pipeline: Pipeline,
    robots: Arc<RobotsFiles>,
    deadline: Instant,
    list: PageList,
    seen: HashSet<Url>,
    sitemaps: HashSet<Url>,
    /// Why robots.txt kept the last page out.
    blocked: Option<UrlError>,
    is_full: bool,
}

impl Search {
    fn new(inspector: &Inspector, url: &Url, deadline: Instant) -> Self {
        let network = inspector.network.clone();
        let fetcher = Arc::new(TrafficLimit::new(Arc::new(OwnQueue::new(network.clone(), &network.workers))));
        let client = Client::new(fetcher, &network.config, url, None);
        let robots = Arc::new(RobotsFiles::new(client.clone(), network.workers.clone()));
        let obeying = ObeyingRobots { inner: client.fetcher.clone(), files: robots.clone(), token: PRODUCT };
        let mut options = Options::default();
        options.allow_partial = true;
        let mut pipeline = Pipeline::new(network, client.through(obeying), Arc::new(options));
        pipeline.depth = Depth::Links;
        Self {
            pipeline,
            robots,
            deadline,
            list: PageList::new(PageSource::Sitemap),
            seen: HashSet::new(),
            sitemaps: HashSet::new(),
            blocked: None,
            is_full: false,
        }
    }

    async fn run(&mut self, url: Url) -> Result<(), UrlError> {
        if is_named_as_sitemap(&url) {
            return self.list_named_sitemap(url).await;
        }
        let page = match self.pipeline.load(&url, &mut self.clock()).await {
            Ok(Resource::Page(page)) => Ok((page.url.clone(), page.document.content.links.clone())),
            Ok(Resource::File(_)) if self.list_named_sitemap(url.clone()).await.is_ok() => return Ok(()),
            Ok(Resource::File(_)) => Err(no_pages("It is neither a web page nor a sitemap.".to_owned())),
            Err(failed) if failed.error.is_silence() => return Err(UrlError::from(&*failed)),
            // A site may have a sitemap even where this page is gone.
            Err(failed) => Err(UrlError::from(&*failed)),
        };
        let site = page.as_ref().map_or(&url, |(reached, _)| reached).clone();
        self.list_sitemaps_of(&site).await;
        if !self.list.pages.is_empty() {
            return Ok(());
        }
        self.list = PageList::new(PageSource::Links);
        let (reached, links) = page?;
        self.seen.clear();
        self.is_full = false;
        self.add(std::iter::once(reached).chain(links), &site).await;
        Ok(())
    }

    async fn list_named_sitemap(&mut self, url: Url) -> Result<(), UrlError> {
        let sitemap = self.sitemap(&url).await?;
        self.walk(sitemap, None).await;
        if self.seen.is_empty() && self.list.error.is_none() {
            return Err(no_pages("The sitemap lists no pages.".to_owned()));
        }
        Ok(())
    }

    async fn list_sitemaps_of(&mut self, site: &Url) {
        if let RobotsAnswer::File(file) = self.robots.of(site, &mut self.clock()).await {
            let named = file.0.sitemaps.iter().filter_map(|written| address::resolve(Some(site), written));
            let sitemaps = named.take(MAX_SITEMAPS + 1).collect();
            self.walk(Sitemap { sitemaps, ..Sitemap::default() }, Some(site.clone())).await;
        }
        // Nothing names these, so they may be missing. A site in a folder has its sitemap there.
        let folder = site.path_segments().and_then(|mut segments| segments.next()).unwrap_or_default();
        for path in [format!("/{USUAL_SITEMAP}"), format!("/{folder}/{USUAL_SITEMAP}")] {
            if self.list.pages.is_empty()
                && !path.starts_with("//")
                && let Ok(usual) = site.join(&path)
                && !self.sitemaps.contains(&usual)
                && let Ok(sitemap) = self.sitemap(&usual).await
            {
                self.walk(sitemap, Some(site.clone())).await;
            }
        }
    }

    /// Without a `site`, that of the first page is taken, as a sitemap may be kept on another host.
    async fn walk(&mut self, root: Sitemap, mut site: Option<Url>) {
        let mut waiting = VecDeque::new();
        let mut sitemap = root;
        loop {
            site = site.or_else(|| sitemap.pages.first().cloned());
            waiting.extend(sitemap.sitemaps.into_iter().take(MAX_SITEMAPS + 1));
            if let Some(site) = &site {
                self.add(sitemap.pages.into_iter(), site).await;
            }
            waiting.retain(|url| !self.sitemaps.contains(url));
            let Some(url) = waiting.pop_front() else { return };
            if self.is_full || self.sitemaps.len() >= MAX_SITEMAPS {
                self.list.partial = true;
                return;
            }
            sitemap = self.sitemap(&url).await.unwrap_or_else(|error| {
                self.fail(error);
                Sitemap::default()
            });
        }
    }

    async fn sitemap(&mut self, url: &Url) -> Result<Sitemap, UrlError> {
        self.sitemaps.insert(url.clone());
        fetch_sitemap(&self.pipeline.client, url, self.clock()).await.map_err(|fault| match fault {
            NoSitemap::Unfetched(error) => error,
            NoSitemap::Unreadable(fault) => no_pages(format!("The sitemap {fault}")),
        })
    }

    async fn add(&mut self, urls: impl Iterator<Item = Url>, site: &Url) {
        for mut url in urls {
            url.set_fragment(None);
            if !address::is_same_site(&url, site) || non_pages::is_no_page(&url) || !self.seen.insert(url.clone()) {
                continue;
            }
            if self.list.pages.len() == PageList::MAX_PAGES || self.seen.len() > MAX_ENTRIES {
                self.is_full = true;
                self.list.partial = true;
                return;
            }
            if url.as_str().len() > MAX_ADDRESS_BYTES {
                self.seen.remove(&url);
                self.list.partial = true;
                continue;
            }
            match self.robots.block(PRODUCT, &url, &mut self.clock()).await {
                Ok(None) => self.list.pages.push(url.into()),
                Ok(Some(block)) => self.blocked = Some(UrlError::from(&FetchError::Robots(block))),
                Err(error) => self.fail(UrlError::from(&error)),
            }
        }
    }

    fn fail(&mut self, error: UrlError) {
        self.list.partial = true;
        self.list.error = Some(error);
    }

    fn clock(&self) -> Clock {
        Clock::start(self.pipeline.network.config.fetch_timeout, Some(self.deadline.into()))
    }
}

fn no_pages(message: String) -> UrlError {
    UrlError::new(ErrorCode::UnsupportedContentType, message)
}

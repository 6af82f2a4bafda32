//! Finds and inspects every page of a site. This serves `urlmeta check`, and is no public API.

mod build_folder;
mod frontier;
mod reader;
mod sitemap_walk;

use std::path::PathBuf;
use std::sync::Arc;

use tokio::task::JoinSet;
use url::Url;
pub use urlmeta_extract::sitemap;
use urlmeta_model::{ErrorCode, Page, UrlError};

use self::frontier::Frontier;
use self::reader::{Outcome, Reader};
use self::sitemap::Sitemap;
use crate::net::Folder;
use crate::{Inspector, examine};

/// After this many pages in a row that gave no answer at all, the site is taken to be down.
const MAX_SILENT_PAGES: usize = 25;
const SITEMAP_ENDINGS: [&str; 3] = [".xml", ".gz", ".txt"];

pub enum Start {
    /// `base` is where `root` is served, and ends in a slash.
    Folder { root: PathBuf, base: Url },
    /// A sitemap's address, or a page's.
    Url(Url),
    /// A saved sitemap. `origin` is the one that gets the configured headers.
    Sitemap { name: String, sitemap: Sitemap, origin: Url },
}

pub struct Plan {
    pub max_pages: usize,
    pub obeys_robots: bool,
    pub language: Option<String>,
    pub admits: Box<dyn Fn(&Url) -> bool>,
}

pub enum Event {
    /// How many pages are known to be waiting or under way.
    Pending(usize),
    /// With its platforms, details and fix.
    Page(Box<Page>),
    Failed(Url, UrlError),
    Skipped(Skip),
    /// A sitemap's name, and what is wrong with it. Some of the site may have been missed.
    BadSitemap(String, String),
    Note(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Excluded,
    Robots,
    NotAPage,
    /// It redirects off the site, or to a page that is checked already.
    Elsewhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Complete,
    PageLimit,
    SiteDown,
}

struct Survey<'a> {
    reader: Arc<Reader>,
    frontier: Frontier<'a>,
    report: &'a mut dyn FnMut(Event),
    /// The origin whose links are followed.
    crawled: Option<url::Origin>,
    pages: usize,
}

/// The error says why the site could not be read at all. Dropping the future stops the work.
pub async fn run(
    inspector: &Inspector,
    start: Start,
    plan: &Plan,
    report: &mut dyn FnMut(Event),
) -> Result<End, String> {
    let (named, folder) = match &start {
        Start::Folder { root, base } => (base, Some(Folder { root: root.clone(), base: base.clone() })),
        Start::Url(url) | Start::Sitemap { origin: url, .. } => (url, None),
    };
    let reader = Arc::new(Reader::new(inspector.network.clone(), named.origin(), folder, plan));
    let mut survey = Survey { reader, frontier: Frontier::new(plan), report, crawled: None, pages: 0 };
    match start {
        Start::Folder { root, base } => {
            for page in build_folder::pages(&root, &base) {
                survey.offer(page?);
            }
        }
        Start::Sitemap { name, sitemap, .. } => survey.walk_sitemaps(name, sitemap, None).await,
        Start::Url(url) => survey.begin_at(url).await?,
    }
    Ok(survey.read_pages(plan.max_pages).await)
}

impl Survey<'_> {
    fn offer(&mut self, url: Url) {
        if let Some(skip) = self.frontier.offer(url) {
            (self.report)(Event::Skipped(skip));
        }
    }

    async fn begin_at(&mut self, url: Url) -> Result<(), String> {
        let name = url.path().rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let is_sitemap = SITEMAP_ENDINGS.iter().any(|ending| name.ends_with(ending));
        let first = if is_sitemap { Outcome::Skipped(Skip::NotAPage) } else { self.reader.read(&url, true).await };
        let home = match &first {
            Outcome::Skipped(Skip::NotAPage) => {
                let sitemap = self.reader.sitemap(&url).await.map_err(|fault| format!("The sitemap {fault}"))?;
                self.walk_sitemaps(url.into(), sitemap, None).await;
                return Ok(());
            }
            Outcome::Page { url, .. } => url.clone(),
            _ => url.clone(),
        };
        let sitemaps = self.reader.named_sitemaps(&home).await;
        // A staging site's robots.txt usually names the production sitemap.
        if let Some(address) = sitemaps.iter().find(|address| address.host() != home.host()) {
            let note =
                format!("robots.txt names a sitemap on another host, {address}; only its pages on this one count");
            (self.report)(Event::Note(note));
        }
        self.walk_sitemaps("robots.txt".into(), Sitemap { sitemaps, ..Sitemap::default() }, Some(&home)).await;
        if self.frontier.has_seen_any() {
            if self.frontier.withdraw(&url) {
                self.take(url, first);
            }
            return Ok(());
        }
        if let Outcome::Failed(error) = first {
            return Err(error.message);
        }
        self.crawled = Some(home.origin());
        self.frontier.mark_seen(&url);
        self.take(url, first);
        Ok(())
    }

    async fn read_pages(&mut self, max_pages: usize) -> End {
        let (mut running, mut silent) = (JoinSet::new(), 0);
        loop {
            while running.len() < self.reader.concurrency()
                && self.pages + running.len() < max_pages
                && let Some(url) = self.frontier.next()
            {
                let (reader, wants_links) = (self.reader.clone(), self.crawled.is_some());
                running.spawn(async move {
                    // A panic costs this page alone.
                    let reading = std::panic::AssertUnwindSafe(reader.read(&url, wants_links));
                    let outcome = futures_util::FutureExt::catch_unwind(reading).await;
                    (outcome.unwrap_or_else(|_| Outcome::Failed(examine::unreadable())), url)
                });
            }
            (self.report)(Event::Pending(
                (running.len() + self.frontier.len()).min(max_pages.saturating_sub(self.pages)),
            ));
            let Some(Ok((outcome, url))) = running.join_next().await else {
                return if self.frontier.has_more() { End::PageLimit } else { End::Complete };
            };
            let is_silent = |error: &UrlError| {
                matches!(
                    error.code,
                    ErrorCode::Timeout | ErrorCode::DnsError | ErrorCode::ConnectionRefused | ErrorCode::NetworkError
                )
            };
            silent = if matches!(&outcome, Outcome::Failed(error) if is_silent(error)) { silent + 1 } else { 0 };
            self.take(url, outcome);
            if silent == MAX_SILENT_PAGES {
                return End::SiteDown;
            }
        }
    }

    fn take(&mut self, asked: Url, outcome: Outcome) {
        let event = match outcome {
            Outcome::Skipped(skip) => Event::Skipped(skip),
            Outcome::Failed(error) => Event::Failed(asked, error),
            Outcome::Page { url, .. } if self.crawled.as_ref().is_some_and(|origin| *origin != url.origin()) => {
                Event::Skipped(Skip::Elsewhere)
            }
            Outcome::Page { page, url, links } => {
                for link in links {
                    if self.crawled == Some(link.origin()) {
                        self.offer(link);
                    }
                }
                self.frontier.arrive(&url).map_or(Event::Page(page), Event::Skipped)
            }
        };
        self.pages += usize::from(!matches!(event, Event::Skipped(_)));
        (self.report)(event);
    }
}

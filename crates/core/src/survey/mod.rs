//! Finds and inspects every page of a site. This serves `urlmeta check`, and is no public API.

mod build_folder;
mod frontier;
mod reader;
mod sitemap_walk;

use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::task::JoinSet;
use url::Url;
use urlmeta_extract::Depth;
pub use urlmeta_extract::sitemap;
use urlmeta_fetch::{FetchError, RobotsAnswer};
use urlmeta_model::{Page, UrlError, address};

use self::frontier::Frontier;
use self::reader::{Outcome, Reader};
use self::sitemap::Sitemap;
use crate::Inspector;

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
        Start::Folder { root, base } => (base, Some(root.clone())),
        Start::Url(url) | Start::Sitemap { origin: url, .. } => (url, None),
    };
    let reader = Arc::new(Reader::new(inspector.network.clone(), named, folder, plan));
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
        let first =
            if is_sitemap { Outcome::Skipped(Skip::NotAPage) } else { self.reader.read(&url, Depth::Links).await };
        let home = match &first {
            Outcome::Skipped(Skip::NotAPage) => {
                let sitemap = self.reader.sitemap(&url).await.map_err(|fault| format!("The sitemap {fault}"))?;
                self.walk_sitemaps(url.into(), sitemap, None).await;
                return Ok(());
            }
            Outcome::Page { url, .. } => url.clone(),
            _ => url.clone(),
        };
        let sitemaps = self.named_sitemaps(&home).await;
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
        if let Outcome::Failed(failed) = first {
            return Err(UrlError::from(&*failed).message);
        }
        self.crawled = Some(home.origin());
        self.frontier.mark_seen(&url);
        self.take(url, first);
        Ok(())
    }

    async fn named_sitemaps(&mut self, home: &Url) -> Vec<Url> {
        match self.reader.robots(home).await {
            RobotsAnswer::File(file) => {
                file.0.sitemaps.iter().filter_map(|written| address::resolve(Some(home), written)).collect()
            }
            RobotsAnswer::Unknown => {
                let note = "robots.txt did not answer in time, so it is taken to allow everything; crawlers may not";
                (self.report)(Event::Note(note.into()));
                Vec::new()
            }
            RobotsAnswer::Absent | RobotsAnswer::Closed(_) => Vec::new(),
        }
    }

    async fn read_pages(&mut self, max_pages: usize) -> End {
        let depth = if self.crawled.is_some() { Depth::Links } else { Depth::Details };
        let mut running = JoinSet::new();
        let mut silent_pages = 0;
        loop {
            while running.len() < self.reader.concurrency()
                && self.pages + running.len() < max_pages
                && let Some(url) = self.frontier.next()
            {
                running.spawn(read_alone(self.reader.clone(), url, depth));
            }
            let pending = (running.len() + self.frontier.len()).min(max_pages.saturating_sub(self.pages));
            (self.report)(Event::Pending(pending));
            let Some(Ok((outcome, url))) = running.join_next().await else {
                return if self.frontier.has_more() { End::PageLimit } else { End::Complete };
            };
            let is_silent = matches!(&outcome, Outcome::Failed(failed) if failed.error.is_silence());
            silent_pages = if is_silent { silent_pages + 1 } else { 0 };
            self.take(url, outcome);
            if silent_pages == MAX_SILENT_PAGES {
                return End::SiteDown;
            }
        }
    }

    fn take(&mut self, asked: Url, outcome: Outcome) {
        let event = match outcome {
            Outcome::Skipped(skip) => Event::Skipped(skip),
            Outcome::Failed(failed) => Event::Failed(asked, UrlError::from(&*failed)),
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

/// A panic costs this page alone.
async fn read_alone(reader: Arc<Reader>, url: Url, depth: Depth) -> (Outcome, Url) {
    let outcome = AssertUnwindSafe(reader.read(&url, depth)).catch_unwind().await;
    (outcome.unwrap_or_else(|_| Outcome::Failed(Box::new(FetchError::Internal.at(&url)))), url)
}

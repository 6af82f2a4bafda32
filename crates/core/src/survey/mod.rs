//! Finds and inspects every page of a site. This serves `urlmeta check` and `/pages`, and is no public API.

pub mod build_folder;
mod event;
mod frontier;
mod non_pages;
mod page_list;
mod plan;
mod reader;
mod samples;
mod scope;
mod sitemap_entries;
mod sitemap_walk;
mod start;
mod state;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::task::JoinSet;
use url::Url;
use urlmeta_extract::Depth;
pub use urlmeta_extract::sitemap;
use urlmeta_fetch::FetchError;
pub use urlmeta_fetch::{BuildFolder, PreviewHosts};
use urlmeta_model::{ImageFormat, UrlError};

pub use self::event::{End, Event, FoundIn, Skip, SurveyedPage};
use self::frontier::Frontier;
pub use self::page_list::list_pages;
pub use self::plan::{CrawlerCheck, Plan, SavedSitemap, Source};
use self::reader::{PageOutcome, SiteReader};
pub use self::scope::SiteFolder;
use self::state::Survey;
use crate::Inspector;

/// After this many pages in a row that gave no answer, or only that the site is busy, it is taken to be down.
const MAX_SILENT_PAGES: usize = 25;

/// The error says why the site could not be read at all. Dropping the future stops the work.
pub async fn run(
    inspector: &Inspector,
    source: &Source,
    saved: Option<SavedSitemap>,
    plan: &Plan,
    report: &mut dyn FnMut(Event),
) -> Result<End, String> {
    let mut reader = SiteReader::new(inspector.network.clone(), source, plan);
    if source.stand_in.is_some() && plan.obeys_robots && reader.is_closed_to_all(&source.url).await {
        reader.ignore_robots();
        let note = "The preview's robots.txt closes the whole site, which is taken to be for the preview alone.";
        report(Event::Note(note.to_owned()));
    }
    let reader = Arc::new(reader);
    let frontier = Frontier::new(plan);
    let mut survey = Survey { source, plan, reader, frontier, report, scope: None, follows_links: false, pages: 0 };
    let mut first = None;
    match (saved, &source.folder) {
        (Some(SavedSitemap { name, sitemap }), _) => survey.walk_sitemaps(name, sitemap).await,
        (None, Some(folder)) => survey.begin_in_folder(folder).await?,
        (None, None) => first = survey.begin_at(&source.url).await?,
    }
    let home = if survey.follows_links { survey.scope.as_ref() } else { survey.frontier.extent() };
    if let Some(home) = home {
        (survey.report)(Event::Home(home.folder.clone()));
    }
    let has_start_page = matches!(first, Some(PageOutcome::Page { .. }));
    if let Some(outcome) = first {
        survey.take(source.url.clone(), None, outcome);
    }
    Ok(survey.read_pages(has_start_page).await)
}

/// Each of these images that is a picture of at most `max_bytes`, for a report to show.
pub async fn pictures(
    inspector: &Inspector,
    source: &Source,
    plan: &Plan,
    images: &[Url],
    max_bytes: usize,
) -> Vec<Option<(ImageFormat, Vec<u8>)>> {
    let reader = SiteReader::new(inspector.network.clone(), source, plan);
    join_all(images.iter().map(|url| reader.picture(url, max_bytes))).await
}

impl Survey<'_> {
    /// Without a start page, the first that is listed takes its place in the crawler check.
    async fn read_pages(&mut self, mut has_start_page: bool) -> End {
        let max_pages = self.plan.max_pages;
        let depth = if self.follows_links { Depth::Links } else { Depth::Details };
        let mut running = JoinSet::new();
        let mut silent_pages = 0;
        loop {
            while running.len() < self.reader.concurrency()
                && self.pages + running.len() < max_pages
                && let Some((url, found_in)) = self.frontier.next()
            {
                let reader = self.reader.clone();
                let is_start = !std::mem::replace(&mut has_start_page, true);
                running.spawn(async move { (read_alone(&reader, &url, depth, is_start).await, url, found_in) });
            }
            let pending = (running.len() + self.frontier.len()).min(max_pages.saturating_sub(self.pages));
            (self.report)(Event::Pending(pending));
            let Some(Ok((outcome, url, found_in))) = running.join_next().await else {
                return if self.frontier.has_more() { End::PageLimit } else { End::Complete };
            };
            let is_silent = matches!(&outcome, PageOutcome::Failed(failed) if failed.error.is_silence() || failed.error.is_overload());
            silent_pages = if is_silent { silent_pages + 1 } else { 0 };
            self.take(url, found_in, outcome);
            if silent_pages == MAX_SILENT_PAGES {
                return End::SiteDown;
            }
        }
    }

    fn take(&mut self, asked: Url, found_in: Option<FoundIn>, outcome: PageOutcome) {
        let event = match (outcome, found_in) {
            (PageOutcome::Skipped(skip), _) => Event::Skipped(skip),
            // A site links to much that it closes on purpose, such as its search and its sign-in.
            (PageOutcome::Closed(_), Some(FoundIn::Link(_))) => Event::Skipped(Skip::Robots),
            // No sitemap lists any page, and so there is nothing to report on.
            (PageOutcome::Closed(_), None) if self.follows_links && self.frontier.len() == 0 => {
                Event::Skipped(Skip::Robots)
            }
            (PageOutcome::Closed(diagnosis), found_in) => Event::Closed(asked, diagnosis, found_in),
            (PageOutcome::Failed(_), Some(FoundIn::Sitemap(name))) if self.source.folder.is_some() => {
                Event::NoFile(asked, name)
            }
            (PageOutcome::Failed(failed), found_in) => Event::Failed(asked, UrlError::from(&*failed), found_in),
            (PageOutcome::Page { url, .. }, _) if self.follows_links && !self.is_crawled(&url) => {
                Event::Skipped(Skip::Elsewhere)
            }
            (PageOutcome::Page { page, url, links }, _) => {
                self.offer_links(&url, links);
                let is_listed =
                    asked == self.source.url || self.frontier.is_listed(&asked) || self.frontier.is_listed(&url);
                self.frontier.arrive(&url).map_or(Event::Page { page, is_listed }, Event::Skipped)
            }
        };
        self.pages += usize::from(!matches!(event, Event::Skipped(_)));
        (self.report)(event);
    }

    fn offer_links(&mut self, page: &Url, links: Vec<Url>) {
        let found_in = FoundIn::Link(page.as_str().into());
        for link in links {
            let link = self.source.published(link);
            if self.is_crawled(&link) {
                self.offer(link, Some(found_in.clone()));
            }
        }
    }

    fn is_crawled(&self, url: &Url) -> bool {
        let is_inside = |scope: &SiteFolder| scope.contains(url) && url.origin() == scope.folder.origin();
        self.follows_links && self.scope.as_ref().is_some_and(is_inside)
    }
}

/// A panic costs this page alone.
async fn read_alone(reader: &SiteReader, url: &Url, depth: Depth, is_start: bool) -> PageOutcome {
    let outcome = AssertUnwindSafe(reader.read(url, depth, is_start)).catch_unwind().await;
    outcome.unwrap_or_else(|_| PageOutcome::Failed(Box::new(FetchError::Internal.at(url))))
}

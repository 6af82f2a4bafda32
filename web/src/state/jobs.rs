//! Turns a list or a site into requests, one at a time, and their answers into results.

use std::rc::Rc;

use urlmeta_model::{ErrorReason, PageList, PageSource, UrlResult, address};

use super::data::{ErrorNotice, Job, Panel, ServerStatus, State};
use crate::run::{CheckedSite, Inspected, Run};

/// Larger batches would show progress too seldom.
const MAX_BATCH_URLS: usize = 20;
/// A request's body holds 100 KB, and escapes can double an address.
const MAX_BATCH_BYTES: usize = 48_000;
/// What listing pages, or a crawler check, counts as.
const HIGH_COST: u64 = 5;
/// A smaller quota would have a person wait after a few links, so there the crawler check runs only when asked for.
const MIN_QUOTA_FOR_CRAWLERS: u64 = 5 * HIGH_COST;

/// One request to the API.
#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    Pages(String),
    /// Each link has its place in the run.
    Inspect {
        links: Vec<(usize, String)>,
        as_crawlers: bool,
    },
}

pub enum CallReply {
    Pages(PageList),
    Results(Vec<Inspected>),
}

/// Why a request gave no reply.
#[derive(Debug)]
pub enum CallError {
    Unreachable,
    Wait(u64),
    /// The API key is missing or wrong.
    KeyRefused,
    /// The server works, and says what is wrong with the request.
    Refused(String),
    Failing(String),
}

impl State {
    /// The request that should be under way.
    pub fn call(&self) -> Option<Call> {
        match self.job.as_ref().filter(|_| self.wait == 0)? {
            Job::ListPages(url) => Some(Call::Pages(url.clone())),
            &Job::Again { index, as_crawlers } => {
                Some(Call::Inspect { links: vec![(index, self.run.as_ref()?.urls.get(index)?.clone())], as_crawlers })
            }
            Job::Batches => self.batch(),
        }
    }

    /// The run that batches are for.
    pub fn growing_run(&self) -> Option<&Run> {
        self.next_run.as_ref().or(self.run.as_deref())
    }

    fn batch(&self) -> Option<Call> {
        let run = self.growing_run()?;
        let most = match &self.info {
            Some(info) => info.limits.max_urls_per_request.min(MAX_BATCH_URLS),
            // The server's limits are about to be known.
            None if self.server == ServerStatus::Unknown => return None,
            None => MAX_BATCH_URLS,
        };
        let mut links = Vec::new();
        let mut bytes = 0;
        for index in run.missing().take(most) {
            bytes += run.urls[index].len();
            if bytes > MAX_BATCH_BYTES && !links.is_empty() {
                break;
            }
            links.push((index, run.urls[index].clone()));
        }
        Some(Call::Inspect { links, as_crawlers: self.checks_as_crawlers(run) })
    }

    /// Whether `run` gets the crawler check unasked.
    pub(super) fn checks_as_crawlers(&self, run: &Run) -> bool {
        let has_small_quota =
            self.info.as_ref().is_some_and(|info| info.limits.rate_limit_max < MIN_QUOTA_FOR_CRAWLERS);
        run.urls.len() == 1 && (!has_small_quota || !self.api_key.is_empty())
    }

    pub(super) fn submit(&mut self) {
        self.entries.commit();
        match &self.entries.sendable()[..] {
            [] if self.entries.chips.is_empty() => self.complain("Enter a link first, such as example.com/page."),
            [] => self.complain("No link in the list can be inspected. Click one to correct it."),
            [only] if is_sitemap(only) => self.start(Job::ListPages(only.clone()), None),
            urls => self.start(Job::Batches, Some(Run::new(urls.to_vec(), None))),
        }
    }

    pub(super) fn inspect_again(&mut self) {
        let Some(run) = self.run.clone() else { return };
        match &run.site {
            Some(site) => self.start(Job::ListPages(site.url.clone()), None),
            None => self.start(Job::Batches, Some(Run::new(run.urls.clone(), None))),
        }
    }

    /// Does nothing while another job is under way.
    pub(super) fn start(&mut self, job: Job, next_run: Option<Run>) {
        if self.job.is_some() {
            return;
        }
        self.job = Some(job);
        self.next_run = next_run;
        self.attempt += 1;
        self.panel = Panel::Results;
        self.problem = None;
        self.restoring = None;
        self.waits_for_key = None;
    }

    pub(super) fn stop(&mut self) {
        let was_listing = matches!(self.job.take(), Some(Job::ListPages(_)));
        self.is_outdated |= self.next_run.take().is_some() || was_listing;
        self.wait = 0;
    }

    pub(super) fn enter_key(&mut self, key: &str) {
        // The browser would throw on a header with any other character.
        if key.is_empty() || !key.chars().all(|c| c.is_ascii_graphic()) {
            return self.complain("That is not an API key. Paste the key alone, without spaces.");
        }
        self.api_key = key.to_owned();
        self.problem = None;
        if let Some(job) = self.waits_for_key.take() {
            let next_run = self.next_run.take();
            self.start(job, next_run);
        }
    }

    pub(super) fn finish(&mut self, call: Call, outcome: Result<CallReply, CallError>) {
        if self.call().as_ref() != Some(&call) {
            return;
        }
        self.attempt += 1;
        self.server = match outcome {
            Err(CallError::Unreachable) => ServerStatus::Unreachable,
            Err(CallError::Failing(_)) => ServerStatus::Failing,
            _ => ServerStatus::Ready,
        };
        self.is_connecting |= self.server == ServerStatus::Ready && self.info.is_none();
        match (outcome, call) {
            (Ok(CallReply::Pages(list)), Call::Pages(url)) => self.take_pages(url, list),
            (Ok(CallReply::Results(results)), Call::Inspect { links, .. }) => self.take_results(&links, results),
            (Ok(_), _) => self.stop(),
            (Err(CallError::Wait(_)), call) if self.can_never_afford(&call) => {
                self.fail(format!(
                    "That counts as {HIGH_COST} requests, which is more than this server allows at once."
                ));
            }
            (Err(CallError::Wait(seconds)), _) => self.wait = seconds,
            (Err(CallError::KeyRefused), _) => self.ask_for_key(),
            (Err(CallError::Refused(message) | CallError::Failing(message)), _) => self.fail(message),
            (Err(CallError::Unreachable), _) => {
                self.fail("urlmeta could not be reached. Check your connection and try again.".into());
            }
        }
    }

    fn can_never_afford(&self, call: &Call) -> bool {
        let is_costly = matches!(call, Call::Pages(_) | Call::Inspect { as_crawlers: true, .. });
        is_costly
            && self.api_key.is_empty()
            && self.info.as_ref().is_some_and(|info| info.limits.rate_limit_max < HIGH_COST)
    }

    fn take_pages(&mut self, url: String, list: PageList) {
        if list.pages.is_empty() {
            let reason = list.error.map(|error| error.message).unwrap_or_default();
            return self.fail(format!("No pages were found at {url}. {reason}"));
        }
        let site = CheckedSite { url, has_sitemap: list.source != PageSource::Links, is_partial: list.partial };
        self.next_run = Some(Run::new(list.pages, Some(site)));
        self.job = Some(Job::Batches);
    }

    fn take_results(&mut self, links: &[(usize, String)], results: Vec<Inspected>) {
        let shown = self.run.take();
        let mut run = match self.next_run.take() {
            Some(mut next) => {
                next.id = results.first().map_or(0, |first| first.time);
                if let Some(shown) = &shown {
                    next.follow(shown);
                }
                self.is_outdated = false;
                next
            }
            None => shown.map(Rc::unwrap_or_clone).unwrap_or_default(),
        };
        for (place, ((index, _), inspected)) in links.iter().zip(results).enumerate() {
            // A link that the batch had no time left for is sent again. The first had all the time there is.
            if place == 0 || !ran_out_of_time(&inspected.result) {
                run.put(*index, inspected);
            }
        }
        if run.is_finished() || self.job != Some(Job::Batches) {
            self.job = None;
        }
        self.run = Some(Rc::new(run));
    }

    fn ask_for_key(&mut self) {
        let job = self.job.take();
        let result = job.as_ref().and_then(Job::result);
        if !std::mem::take(&mut self.api_key).is_empty() {
            let message = "The server does not know that API key. Check it and enter it again.".to_owned();
            self.problem = Some(ErrorNotice { message, result });
        } else if result.is_some() {
            self.problem = Some(ErrorNotice { message: "Enter an API key at the top of the page.".to_owned(), result });
        }
        self.waits_for_key = job;
    }

    fn fail(&mut self, message: String) {
        self.problem = Some(ErrorNotice { message, result: self.job.as_ref().and_then(Job::result) });
        self.stop();
    }
}

fn ran_out_of_time(result: &UrlResult) -> bool {
    let UrlResult::Failure(failure) = result else { return false };
    matches!(failure.error.reason, Some(ErrorReason::BatchTimedOut | ErrorReason::NotStarted))
}

/// One with another name gets "Check the whole site" on its result.
fn is_sitemap(url: &str) -> bool {
    let path = address::parse(url).map(|url| url.path().to_ascii_lowercase()).unwrap_or_default();
    path.ends_with(".xml") || path.ends_with(".xml.gz") || path.contains("sitemap") && path.ends_with(".txt")
}

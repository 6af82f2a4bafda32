//! Answers a page's side requests over the network. None of them fails the result: an obstacle is evidence too.

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use urlmeta_fetch::Clock;
use urlmeta_rules::{Evidence, SideAnswer, SideRequest};

use super::outcomes::Loaded;
use super::setup::{ANALYSIS_BYTES, Pipeline};

enum GatherStep {
    Answered(Option<Box<SideAnswer>>),
    Wanted(Vec<SideRequest>),
}

impl Pipeline {
    /// All at once, and each further one as soon as an answer shows the need for it. Each goes on from the time that
    /// the page has left.
    pub async fn gather(&self, page: &Loaded, clock: &Clock) -> Evidence {
        let mut evidence = Evidence::default();
        let mut asked: Vec<SideRequest> = Vec::new();
        let mut running: FuturesUnordered<BoxFuture<'_, GatherStep>> = FuturesUnordered::new();
        let mut next = Some(GatherStep::Wanted(page.wanted.clone()));
        while let Some(progress) = next {
            match progress {
                GatherStep::Wanted(mut requests) => {
                    requests.retain(|request| !asked.contains(request));
                    asked.extend_from_slice(&requests);
                    for request in requests {
                        running.push(
                            self.answer(request, *clock)
                                .map(|answer| GatherStep::Answered(answer.map(Box::new)))
                                .boxed(),
                        );
                    }
                }
                GatherStep::Answered(Some(answer)) => {
                    let leads_on = answer.leads_on();
                    evidence.add(*answer);
                    if leads_on {
                        running.push(
                            self.wanted_on_worker(page, evidence.clone(), *clock).map(GatherStep::Wanted).boxed(),
                        );
                    }
                }
                GatherStep::Answered(None) => {}
            }
            next = running.next().await;
        }
        evidence
    }

    pub async fn answer(&self, request: SideRequest, clock: Clock) -> Option<SideAnswer> {
        Some(match request {
            SideRequest::Image(url) => SideAnswer::Image(
                self.images.get(url.as_str(), Box::pin(self.published_image(&url, clock))).await.check,
            ),
            SideRequest::Oembed(url) => {
                let fetch = async { self.fetch_oembed(&url, clock).await.ok().flatten() };
                SideAnswer::Oembed(self.oembeds.get(url.as_str(), Box::pin(fetch)).await?.0.clone())
            }
            SideRequest::Page(url) => {
                SideAnswer::Page(self.pages.get(url.as_str(), Box::pin(self.other_page(&url, clock))).await.page)
            }
            SideRequest::Robots(resource, url) => SideAnswer::Robots(self.robots_check(resource, url, clock).await?),
        })
    }

    async fn wanted_on_worker(&self, page: &Loaded, evidence: Evidence, clock: Clock) -> Vec<SideRequest> {
        let document = page.document.clone();
        let pipeline = self.clone();
        let job = move || pipeline.wanted(&document, &evidence);
        self.network.workers.run(ANALYSIS_BYTES, &clock.resumed(), job).await.unwrap_or_default()
    }
}

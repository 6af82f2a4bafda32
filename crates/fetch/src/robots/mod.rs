//! Fetches each origin's robots.txt once, and holds requests to it.

mod file;

use std::sync::Arc;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use url::Url;

pub use self::file::RobotsTxt;
use crate::{Accept, Client, Clock, FetchError, Fetcher, Limits, Reply, RobotsBlock, Room, SharedAnswers, Workers};

/// One byte more than is read shows that the last line was cut.
const LIMITS: Limits = Limits {
    bytes: file::MAX_BYTES + 1,
    kept_bytes: RobotsTxt::memory_for(file::MAX_BYTES),
    working_bytes: RobotsTxt::memory_for,
    accepts_stall: false,
};

/// What asking for an origin's robots.txt gave.
#[derive(Clone)]
pub enum RobotsAnswer {
    /// With the room that it takes.
    File(Arc<(RobotsTxt, Room)>),
    /// As RFC 9309 has it, a file that is not there allows everything.
    Absent,
    /// And a server that fails allows nothing.
    Closed(RobotsBlock),
    /// One of urlmeta's own limits ended the request, such as its time. The origin is taken to be open.
    Unknown,
}

/// The files that have been fetched, by origin. Clones share them.
#[derive(Clone)]
pub struct KnownRobots(Arc<SharedAnswers<RobotsAnswer>>);

impl Default for KnownRobots {
    fn default() -> Self {
        let bytes_of = |answer: &RobotsAnswer| match answer {
            RobotsAnswer::File(file) => file.0.bytes(),
            _ => 0,
        };
        Self(Arc::new(SharedAnswers::new(bytes_of)))
    }
}

pub struct RobotsFiles {
    client: Client,
    workers: Workers,
    answers: KnownRobots,
}

impl RobotsFiles {
    /// `client` fetches the files, and must not itself obey them.
    pub fn new(client: Client, workers: Workers, answers: KnownRobots) -> Self {
        Self { client, workers, answers }
    }

    /// The request has a clock of its own, and `clock` stands still for it.
    pub async fn get(&self, url: &Url, clock: &mut Clock) -> RobotsAnswer {
        let origin = url.origin().ascii_serialization();
        let answer = self.answers.0.get(&origin, Box::pin(self.fetch(url, clock.restarted())));
        clock.stand_still(answer).await.unwrap_or(RobotsAnswer::Unknown)
    }

    /// What keeps the crawler named `token` from `url`, if anything does.
    pub async fn block(
        &self,
        token: &'static str,
        url: &Url,
        clock: &mut Clock,
    ) -> Result<Option<RobotsBlock>, FetchError> {
        match self.get(url, clock).await {
            RobotsAnswer::File(file) => {
                let url = url.clone();
                self.workers.run(0, clock, move || file.0.rule_against(token, &url).map(RobotsBlock::Rule)).await
            }
            RobotsAnswer::Closed(block) => Ok(Some(block)),
            RobotsAnswer::Absent | RobotsAnswer::Unknown => Ok(None),
        }
    }

    async fn fetch(&self, url: &Url, mut clock: Clock) -> RobotsAnswer {
        let Ok(address) = url.join("/robots.txt") else { return RobotsAnswer::Absent };
        let parsed = match self.client.get(&address, Accept::Anything, &mut clock).await {
            Ok(response) => response.body.parse(LIMITS, &clock, |content| RobotsTxt::parse(content.bytes)).await,
            Err(failed) => Err(failed.error),
        };
        match parsed {
            Ok((file, mut room)) => {
                room.shrink_to(file.bytes());
                RobotsAnswer::File(Arc::new((file, room)))
            }
            Err(FetchError::Refused { status: status @ (429 | 500..), is_bot_protection: false, .. }) => {
                RobotsAnswer::Closed(RobotsBlock::Status(status))
            }
            Err(error) if error.is_broken_exchange() => RobotsAnswer::Closed(RobotsBlock::Unreadable(Box::new(error))),
            Err(error) if error.is_own_limit() && error != FetchError::Offline => RobotsAnswer::Unknown,
            // A host that is not there says so again when the page is asked for, in better words.
            Err(_) => RobotsAnswer::Absent,
        }
    }
}

/// The fetcher that requests only what robots.txt allows a crawler.
pub struct ObeyingRobots {
    pub inner: Arc<dyn Fetcher>,
    pub files: Arc<RobotsFiles>,
    /// The crawler's name in robots.txt.
    pub token: &'static str,
}

impl Fetcher for ObeyingRobots {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            match self.files.block(self.token, url, clock).await? {
                Some(block) => Err(FetchError::Robots(block)),
                None => self.inner.send(url, headers, clock).await,
            }
        })
    }
}

//! Fetches each origin's robots.txt once, and holds requests to it.

use std::sync::Arc;

use url::Url;
use urlmeta_model::{ErrorCode, UrlError};

use super::{Closure, Halt, OnceMap, Visit};
use crate::robots_txt::{self, RobotsTxt};

/// An error closes the whole origin.
type Fetched = Result<Arc<RobotsTxt>, Closure>;

#[derive(Default)]
pub(crate) struct RobotsFiles(OnceMap<Fetched>);

impl RobotsFiles {
    pub async fn of(&self, url: &Url, visit: &Visit<'_>) -> Fetched {
        let plain = Visit { agent: None, robots: None, ..visit.clone() };
        self.0.get(&url.origin().ascii_serialization(), fetch(url, plain)).await
    }

    pub(super) async fn check(&self, url: &Url, token: &str, visit: &Visit<'_>) -> Result<(), Halt> {
        let file = self.of(url, visit).await.map_err(Halt::Robots)?;
        file.rule_against(token, url).map_or(Ok(()), |rule| Err(Halt::Robots(Closure::Rule(rule))))
    }
}

/// As RFC 9309 has it, a file that is not there allows everything, and a server that fails allows nothing.
async fn fetch(url: &Url, visit: Visit<'_>) -> Fetched {
    let Ok(address) = url.join("/robots.txt") else { return Ok(Arc::default()) };
    match visit.bytes(&address, robots_txt::MAX_BYTES + 1).await {
        Ok(body) => Ok(Arc::new(RobotsTxt::parse(&body))),
        Err(Halt::Refused {
            error: UrlError { status: Some(status @ (429 | 500..)), .. },
            is_challenge: false,
            ..
        }) => Err(Closure::Status(status)),
        Err(Halt::Failed(UrlError { code: ErrorCode::NetworkError, message, .. })) => Err(Closure::Unreadable(message)),
        // A host that is not there says so again when the page is asked for, in better words.
        Err(_) => Ok(Arc::default()),
    }
}

//! Fetches each origin's robots.txt once, and holds requests to it.

use std::sync::Arc;

use url::Url;
use urlmeta_model::{ErrorCode, UrlError};

use super::{Halt, OnceMap, Visit};
use crate::robots_txt::{self, RobotsTxt};

/// An error completes the sentence "robots.txt …", and closes the whole origin.
type Fetched = Result<Arc<RobotsTxt>, String>;

#[derive(Default)]
pub(crate) struct RobotsFiles(OnceMap<Fetched>);

impl RobotsFiles {
    pub async fn of(&self, url: &Url, visit: &Visit<'_>) -> Fetched {
        let plain = Visit { agent: None, robots: None, ..visit.clone() };
        self.0.get(&url.origin().ascii_serialization(), fetch(url, plain)).await
    }

    pub(super) async fn check(&self, url: &Url, token: &str, visit: &Visit<'_>) -> Result<(), Halt> {
        let file = self.of(url, visit).await.map_err(Halt::Robots)?;
        file.rule_against(token, url).map_or(Ok(()), |rule| Err(Halt::Robots(format!("has the rule \"{rule}\""))))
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
        }) => Err(format!("answers {status}, which crawlers take as a refusal of everything")),
        Err(Halt::Failed(UrlError { code: ErrorCode::NetworkError, message, .. })) => Err(format!(
            "cannot be read, which crawlers take as a refusal of everything. {}",
            message.trim_end_matches('.')
        )),
        // A host that is not there says so again when the page is asked for, in better words.
        Err(_) => Ok(Arc::default()),
    }
}

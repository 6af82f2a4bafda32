//! What a failed request means for the crawler that made it.

use urlmeta_fetch::{Failed, FetchError};
use urlmeta_model::UrlError;
use urlmeta_rules::Obstacle;

use super::setup::Pipeline;

impl Pipeline {
    pub fn obstacle(&self, failed: &Failed) -> Obstacle {
        let own_limit = self.network.config.max_redirects;
        let platforms_limit = self.crawler.and_then(|platform| platform.redirect_limit());
        let message = || UrlError::from(failed).message;
        match &failed.error {
            FetchError::Robots(block) => Obstacle::Robots(block.to_string()),
            FetchError::Refused { is_bot_protection: true, .. } => Obstacle::BotProtection,
            FetchError::Refused { status, .. } => Obstacle::Refused(*status),
            FetchError::TooManyRedirects(_) if failed.is_loop() && !self.client.keeps_cookies => Obstacle::Failed(
                "It redirects in a loop, as a site does that needs a cookie. The crawler is not known to keep any."
                    .into(),
            ),
            FetchError::TooManyRedirects(_) if platforms_limit.is_some_and(|(most, _)| most <= own_limit) => {
                Obstacle::Redirects
            }
            FetchError::TooManyRedirects(_) => Obstacle::Unchecked(message()),
            error if error.is_timeout() => Obstacle::Unchecked("The time ran out first.".into()),
            error if error.is_own_limit() => Obstacle::Unchecked(error.to_string()),
            _ => Obstacle::Failed(message()),
        }
    }

    /// `None` for an image that is not there, which is no refusal of one crawler.
    pub(super) fn obstacle_to_image(&self, failed: &Failed) -> Option<Obstacle> {
        let is_broken_for_all = match &failed.error {
            FetchError::Refused { status, .. } => matches!(status, 404 | 410),
            FetchError::Robots(_) | FetchError::TooManyRedirects(_) => false,
            other => !other.is_own_limit() && !other.is_broken_exchange(),
        };
        (self.crawler.is_some() && !is_broken_for_all).then(|| self.obstacle(failed))
    }
}

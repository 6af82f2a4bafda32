//! What a request made as a crawler can meet, and what that costs.

use super::judge::Draft;
use super::page_limits::too_many_redirects;
use super::rules::{Cost, Platform};
use super::wording::Breach;
use crate::Grade;
use crate::PlatformRule::{CrawlerRefused, CrawlerUnchecked, RobotsBlocked, TooManyRedirects};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Page,
    Image,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// With the reason, such as `has the rule "Disallow: /"`.
    Robots(String),
    /// With the status.
    Refused(u16),
    BotProtection,
    /// More than the platform's own limit.
    Redirects,
    /// No usable answer, with a sentence that says why.
    Failed(String),
    /// One of urlmeta's own limits ended the request, with a sentence that says which.
    Unchecked(String),
}

impl Obstacle {
    /// Whether the real crawler would stop here too. If it may not, the verdict goes on with other evidence.
    pub fn is_decisive(&self, platform: &Platform) -> bool {
        match self {
            Self::Robots(_) => platform.crawler.robots_token.is_some_and(|(_, source)| source.0 != Grade::Reported),
            Self::Refused(_) | Self::Failed(_) => !platform.crawler.is_verified_by_address,
            Self::Redirects => true,
            Self::BotProtection | Self::Unchecked(_) => false,
        }
    }
}

pub(super) fn charge(draft: &mut Draft, platform: &Platform, resource: Resource, obstacle: &Obstacle) {
    const IN_DOUBT: &str = "The real crawler is often admitted by its address, so the card may still be shown.";
    let (name, crawler, is_decisive) = (platform.name, &platform.crawler, obstacle.is_decisive(platform));
    let (subject, cost) = match resource {
        Resource::Page => ("page", Cost::Card),
        Resource::Image => ("image", Cost::Picture),
    };
    let refusal = |fact: String| {
        let fix = format!("Let {name}'s crawler reach the {subject}: look at the firewall, bot and hotlink rules.");
        let message = if is_decisive { fact } else { format!("{fact} {IN_DOUBT}") };
        (Breach::new(CrawlerRefused, subject, message, fix), crawler.user_agent.1)
    };
    let (breach, source) = match obstacle {
        Obstacle::Robots(reason) => {
            let Some((token, source)) = crawler.robots_token else { return };
            let message = format!("robots.txt keeps {token} from the {subject}: it {reason}.");
            let fix = format!("Serve a robots.txt with a group for \"User-agent: {token}\" that allows the {subject}.");
            (Breach::new(RobotsBlocked, subject, message, fix), source)
        }
        Obstacle::Refused(status) => refusal(format!("Asked as {name}'s crawler, the {subject} answered {status}.")),
        Obstacle::BotProtection => {
            refusal(format!("Asked as {name}'s crawler, the {subject} answered with bot protection."))
        }
        Obstacle::Failed(reason) => {
            refusal(format!("Asked as {name}'s crawler, the {subject} could not be read. {reason}"))
        }
        Obstacle::Redirects => {
            let Some((most, source)) = platform.redirect_limit() else { return };
            (Breach { rule: TooManyRedirects, subject, ..too_many_redirects(name, most) }, source)
        }
        Obstacle::Unchecked(reason) => {
            let message = format!("The {subject} was not checked as {name}'s crawler. {reason}");
            (Breach::new(CrawlerUnchecked, subject, message, "Run the crawler check again."), crawler.user_agent.1)
        }
    };
    draft.charge(breach, if is_decisive { cost } else { Cost::Nothing }, source);
}

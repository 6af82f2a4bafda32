//! What a request made as a crawler can meet, and what that costs.

use super::findings::{Findings, Violation};
use super::limits::Cost;
use super::page_limits::too_many_redirects;
use super::spec::{Platform, Reference};
use crate::registry::Subject;
use crate::registry::platform::{CRAWLER_DIVERTED, CRAWLER_REFUSED, CRAWLER_UNCHECKED, PAGE_FORMAT, ROBOTS_BLOCKED};

const MAY_BE_ADMITTED: &str = "The real crawler is often admitted by its address, so the card may still be shown.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Page,
    Image,
}

impl Resource {
    fn subject(self) -> Subject {
        match self {
            Self::Page => Subject::Page,
            Self::Image => Subject::Image,
        }
    }

    fn cost_of_losing(self) -> Cost {
        match self {
            Self::Page => Cost::Card,
            Self::Image => Cost::Picture,
        }
    }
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
    /// Something other than the page that urlmeta got, with the end of a sentence that says what.
    Diverted(String),
    /// A compression that it did not ask for and cannot undo, such as `br`.
    Encoding(&'static str),
    /// No usable answer, with a sentence that says why.
    Failed(String),
    /// One of urlmeta's own limits ended the request, with a sentence that says which.
    Unchecked(String),
}

impl Obstacle {
    pub(super) fn is_diversion(&self) -> bool {
        matches!(self, Self::Diverted(_))
    }

    /// Whether the real crawler would stop here too. If it may not, the verdict goes on with other evidence.
    pub fn is_decisive(&self, platform: &Platform) -> bool {
        match self {
            Self::Robots(_) => platform.crawler.robots_token.is_some_and(|(_, source)| source.is_authoritative()),
            Self::Refused(_) | Self::Failed(_) | Self::Diverted(_) => !platform.crawler.is_verified_by_address,
            Self::Redirects | Self::Encoding(_) => true,
            Self::BotProtection | Self::Unchecked(_) => false,
        }
    }
}

pub(super) fn findings(platform: &Platform, obstacles: &[(Resource, Obstacle)]) -> Findings {
    let mut findings = Findings::default();
    for (resource, obstacle) in obstacles {
        let Some((violation, source)) = describe(platform, *resource, obstacle) else { continue };
        let cost = if obstacle.is_decisive(platform) { resource.cost_of_losing() } else { Cost::Nothing };
        findings.add_observed(violation.about(resource.subject()), cost, source);
    }
    findings
}

/// `None` where the platform is not known to heed such an obstacle.
fn describe(platform: &Platform, resource: Resource, obstacle: &Obstacle) -> Option<(Violation, Reference)> {
    let name = platform.name;
    let subject = resource.subject().as_str();
    let (_, user_agent_source) = platform.crawler.user_agent;
    let refusal = |what_happened: &str| {
        let mut message = format!("Asked as {name}'s crawler, the {subject} {what_happened}");
        if !obstacle.is_decisive(platform) {
            message = format!("{message} {MAY_BE_ADMITTED}");
        }
        let fix = format!("Let {name}'s crawler reach the {subject}: look at the firewall, bot and hotlink rules.");
        Some((Violation::new(&CRAWLER_REFUSED, message).with_fix(fix), user_agent_source))
    };
    match obstacle {
        Obstacle::Robots(reason) => {
            let (token, source) = platform.crawler.robots_token?;
            let message = format!("robots.txt keeps {token} from the {subject}: it {reason}.");
            let fix = format!("Serve a robots.txt with a group for \"User-agent: {token}\" that allows the {subject}.");
            Some((Violation::new(&ROBOTS_BLOCKED, message).with_fix(fix), source))
        }
        Obstacle::Refused(status) => refusal(&format!("answered {status}.")),
        Obstacle::BotProtection => refusal("answered with bot protection."),
        Obstacle::Failed(reason) => refusal(&format!("could not be read. {reason}")),
        Obstacle::Diverted(what_happened) => {
            let mut message = format!("{name}'s crawler {what_happened}, where urlmeta's own request got the page.");
            if !obstacle.is_decisive(platform) {
                message = format!("{message} {MAY_BE_ADMITTED}");
            }
            Some((Violation::new(&CRAWLER_DIVERTED, message), user_agent_source))
        }
        Obstacle::Encoding(coding) => {
            let (_, accepted, source) = platform.crawler.accept_encoding()?;
            let message =
                format!("{name}'s crawler accepts only {accepted}, and the page came compressed as {coding}.");
            let fix = "Compress the page only in a way that the request's Accept-Encoding names.";
            Some((Violation::new(&PAGE_FORMAT, message).with_fix(fix), source))
        }
        Obstacle::Redirects => {
            let (most, source) = platform.redirect_limit()?;
            Some((too_many_redirects(name, most), source))
        }
        Obstacle::Unchecked(reason) => {
            let message = format!("The {subject} was not checked as {name}'s crawler. {reason}");
            Some((Violation::new(&CRAWLER_UNCHECKED, message), user_agent_source))
        }
    }
}

//! What a request made as a crawler can meet, and what that costs.

use url::Url;

use super::findings::Findings;
use super::page_limits::too_many_redirects;
use crate::diagnostic::Diagnostic;
use crate::evidence::{Evidence, Obstacle, Resource};
use crate::platforms::limits::Cost;
use crate::platforms::rules::{CRAWLER_DIVERTED, CRAWLER_REFUSED, CRAWLER_UNCHECKED, PAGE_FORMAT, ROBOTS_BLOCKED};
use crate::platforms::{Platform, Reference};
use crate::rule::Subject;

const MAY_BE_ADMITTED: &str = "The real crawler is often admitted by its address, so the card may still be shown.";

/// An obstacle, and what it stands in front of.
pub(super) type Stop = (Resource, Obstacle);

/// What robots.txt does to the platform's crawler, on its way to the page and through the addresses of its image.
pub(super) fn in_robots_txt(platform: &Platform, way_to_image: &[Url], evidence: &Evidence) -> Vec<Stop> {
    let Some((token, _)) = platform.crawler.robots_token else { return Vec::new() };
    let mut stops = Vec::new();
    for check in &evidence.robots {
        if check.resource == Resource::Image && !way_to_image.contains(&check.url) {
            continue;
        }
        let Some(blocks) = &check.blocks else {
            let reason = "Its robots.txt did not answer in time, and may forbid it.";
            stops.push((check.resource, Obstacle::Unchecked(reason.to_owned())));
            continue;
        };
        if let Some((_, reason)) = blocks.iter().find(|(name, _)| name == token) {
            stops.push((check.resource, Obstacle::Robots(reason.clone())));
        }
    }
    // The answers come in any order, and a crawler that is kept from the page never asks for its image.
    stops.sort_by_key(|(resource, _)| *resource == Resource::Image);
    let says_it_all =
        |obstacle: &Obstacle| obstacle.is_decisive(platform) || matches!(obstacle, Obstacle::Unchecked(_));
    if stops.iter().any(|(resource, obstacle)| *resource == Resource::Page && says_it_all(obstacle)) {
        stops.retain(|(resource, _)| *resource == Resource::Page);
    }
    stops
}

pub(super) fn findings(platform: &'static Platform, stops: &[Stop]) -> Findings {
    let mut findings = Findings::new(platform);
    for (resource, obstacle) in stops {
        let (subject, cost) = match resource {
            Resource::Page => (Subject::Page, Cost::Card),
            Resource::Image => (Subject::Image, Cost::Picture),
        };
        let Some((diagnostic, source)) = describe(platform, subject, obstacle) else { continue };
        let cost = if obstacle.is_decisive(platform) { cost } else { Cost::Nothing };
        findings.add_observed(diagnostic.about(subject), cost, source);
    }
    findings
}

/// `None` where the platform is not known to heed such an obstacle.
fn describe(platform: &Platform, subject: Subject, obstacle: &Obstacle) -> Option<(Diagnostic, Reference)> {
    let name = platform.name;

    let (_, user_agent_source) = platform.crawler.user_agent;
    let refusal = |what_happened: &str| {
        let mut message = format!("Asked as {name}'s crawler, the {subject} {what_happened}");
        if !obstacle.is_decisive(platform) {
            message = format!("{message} {MAY_BE_ADMITTED}");
        }
        let fix = format!("Let {name}'s crawler reach the {subject}: look at the firewall, bot and hotlink rules.");
        Some((Diagnostic::new(&CRAWLER_REFUSED, message).with_fix(fix), user_agent_source))
    };
    match obstacle {
        Obstacle::Robots(reason) => {
            let (token, source) = platform.crawler.robots_token?;
            let message = format!("robots.txt keeps {token} from the {subject}: it {reason}.");
            let fix = format!("Serve a robots.txt with a group for \"User-agent: {token}\" that allows the {subject}.");
            Some((Diagnostic::new(&ROBOTS_BLOCKED, message).with_fix(fix), source))
        }
        Obstacle::Refused(status) => refusal(&format!("answered {status}.")),
        Obstacle::BotProtection => refusal("answered with bot protection."),
        Obstacle::Failed(reason) => refusal(&format!("could not be read. {reason}")),
        Obstacle::Diverted(what_happened) => {
            let mut message = format!("{name}'s crawler {what_happened}, where urlmeta's own request got the page.");
            if !obstacle.is_decisive(platform) {
                message = format!("{message} {MAY_BE_ADMITTED}");
            }
            Some((Diagnostic::new(&CRAWLER_DIVERTED, message), user_agent_source))
        }
        Obstacle::Encoding(coding) => {
            let (_, accepted, source) = platform.crawler.accept_encoding()?;
            let message =
                format!("{name}'s crawler accepts only {accepted}, and the page came compressed as {coding}.");
            let fix = "Compress the page only in a way that the request's Accept-Encoding names.";
            Some((Diagnostic::new(&PAGE_FORMAT, message).with_fix(fix), source))
        }
        Obstacle::Redirects => {
            let (most, source) = platform.redirect_limit()?;
            Some((too_many_redirects(name, most), source))
        }
        Obstacle::Unchecked(reason) => {
            let message = format!("The {subject} was not checked as {name}'s crawler. {reason}");
            Some((Diagnostic::new(&CRAWLER_UNCHECKED, message), user_agent_source))
        }
    }
}

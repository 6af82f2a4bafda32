//! A page or image that a crawler may not wait for.

use std::time::Duration;
use urlmeta_extract::ValueKind;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

const SLOW: Duration = Duration::from_secs(4);

pub static RULE: Rule = Rule {
    id: "slow-answer",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "The page or its image answers slowly",
    when: "The page or the image took over 4 s. Time spent waiting for urlmeta's other work does not count",
    fix: Some("Cache the answer, or make it ahead of time, so that it comes within a second or two."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let time = page.document.delivery.time;
    if time > SLOW {
        return Some(fault("The page", page.content().url.as_str(), time));
    }
    for declared in page.values(ValueKind::Image) {
        // An image that never came was slow too.
        if let Some(image) = page.requested_image(declared)
            && image.time > SLOW
            && image.probe.error.is_none()
        {
            return Some(fault(&format!("The image in {}", declared.tag), &image.probe.url, image.time));
        }
    }
    None
}

fn fault(what: &str, address: &str, time: Duration) -> Fault {
    let message = format!(
        "{what}, {}, took {:.1} s, and crawlers give up after a few seconds. Cache it, or make it ahead of time.",
        excerpt(address, 200),
        time.as_secs_f64()
    );
    Fault::new(message).with_value(address)
}

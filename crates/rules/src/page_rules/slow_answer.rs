//! A page or image that a crawler may not wait for.

use std::time::Duration;
use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const SLOW: Duration = Duration::from_secs(4);

pub static RULE: Rule = Rule {
    id: "slow-answer",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "The page or its image answers slowly",
    when: "The page or the image took over 4 s. Time spent waiting for urlmeta's other work does not count",
    fix: Some("Cache the answer, or make it ahead of time, so that it comes within a second or two."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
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

fn fault(what: &str, address: &str, time: Duration) -> Diagnostic {
    let message = format!(
        "{what}, {}, took {:.1} s, and crawlers give up after a few seconds. Cache it, or make it ahead of time.",
        excerpt(address, 200),
        time.as_secs_f64()
    );
    Diagnostic::new(&RULE, message).with_value(address)
}

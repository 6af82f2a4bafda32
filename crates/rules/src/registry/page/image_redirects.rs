//! A preview image that is reached through a redirect.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::signed_address;

pub static RULE: Rule = Rule {
    id: "image-redirects",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Image,
    title: "The image's address redirects",
    when: "The image's address redirects. Only where it is [read whole](#the-image-probe)",
    fix: Some("Write the address that serves the file itself."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let (declared, image, target) =
        page.loaded_images().find_map(|(declared, image)| Some((declared, image, image.redirected_to.as_ref()?)))?;
    let advice = if signed_address::expiry(target).is_some() {
        "That address expires, so serve the file itself from the first one."
    } else {
        "Write that address."
    };
    let message = format!(
        "The address in {}, {}, redirects to {}, and not every platform follows. {advice}",
        declared.tag,
        excerpt(&declared.value, 200),
        excerpt(target, 200)
    );
    Some(Fault::new(message).with_value(&image.probe.url))
}

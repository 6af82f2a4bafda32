//! A preview image with a raw space in its address.

use urlmeta_extract::ValueKind;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::variables;

pub static RULE: Rule = Rule {
    id: "image-unescaped",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Image,
    title: "The image's address has a raw space",
    when: "The image's address has a space that is not written as `%20`",
    fix: Some("Percent-encode the address: %20 for each space."),
    is_fixed_by_snippet: true,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    // Escaping the spaces in `{{ image }}` would mend nothing.
    let is_unescaped = |written: &str| {
        written.contains(' ') && variables::find(written).is_none() && page.declarations.address(written).is_some()
    };
    let image = page.values(ValueKind::Image).find(|image| is_unescaped(&image.value))?;
    let message = format!(
        "The address in {}, \"{}\", has a raw space, which not every platform mends. Write %20 for each space.",
        image.tag,
        excerpt(&image.value, 200)
    );
    Some(Fault::new(message).with_value(&page.address_of(image)))
}

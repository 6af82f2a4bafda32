//! A preview image with a raw space in its address.

use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};
use crate::signs::variables;

pub static RULE: Rule = Rule {
    id: "image-unescaped",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Image,
    title: "The image's address has a raw space",
    when: "The image's address has a space that is not written as `%20`",
    fix: Some("Percent-encode the address: %20 for each space."),
    goal: Goal::RewriteTag,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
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
    Some(Diagnostic::new(&RULE, message).with_value(&page.address_of(image)))
}

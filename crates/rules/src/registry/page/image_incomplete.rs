//! A picture whose file ends early.

use urlmeta_model::text::byte_size;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-incomplete",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Image,
    title: "The image's file ends early",
    when: "The image ends before its own structure or its `Content-Length` says. Only where it is [read whole](#the-image-probe)",
    fix: Some("Export and upload the image again."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let (declared, image, bytes) =
        page.loaded_images().find_map(|(declared, image)| Some((declared, image, image.ends_early_at?)))?;
    let message = format!(
        "The image in {}, {}, breaks off after {}, so platforms cannot decode it. Export and upload it again, and check that the server sends all of it.",
        declared.tag,
        excerpt(&declared.value, 200),
        byte_size(bytes)
    );
    Some(Fault::new(message).with_value(&image.probe.url))
}

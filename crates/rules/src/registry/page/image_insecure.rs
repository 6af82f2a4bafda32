//! An `http:` preview image on an `https:` page.

use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

const MESSAGE: &str =
    "The image is on http:// while the page is on https://, so some apps will not load it. Serve it over https.";

pub static RULE: Rule = Rule {
    id: "image-insecure",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Image,
    title: "The image is on http://",
    when: "An `http:` image on an `https:` page",
    fix: Some("Serve the image over https."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let content = page.content();
    let is_mixed = content.url.scheme() == "https" && content.metadata.image.starts_with("http:");
    is_mixed.then(|| Fault::new(MESSAGE).with_value(&content.metadata.image))
}

//! An `http:` preview image on an `https:` page.

use urlmeta_model::Level;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const MESSAGE: &str =
    "The image is on http:// while the page is on https://, so some apps will not load it. Serve it over https.";

pub static RULE: Rule = Rule {
    id: "image-insecure",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Image,
    title: "The image is on http://",
    when: "An `http:` image on an `https:` page",
    fix: Some("Serve the image over https."),
    goal: Goal::UseHttps,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let content = page.content();
    let is_mixed = content.url.scheme() == "https" && content.metadata.image.starts_with("http:");
    is_mixed.then(|| Diagnostic::new(&RULE, MESSAGE).with_value(&content.metadata.image))
}

//! A picture that is not served as one.

use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-content-type",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Image,
    title: "The image is not served as an image",
    when: "The image's `Content-Type` is missing or is not `image/…`. A build folder has no headers, and so no such finding",
    fix: Some("Serve the file with the Content-Type of its format, such as image/png."),
    goal: Goal::SetContentType,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    for (declared, image) in page.loaded_images() {
        let Some(format) = image.format() else { continue };
        let served = match image.probe.content_type.as_deref() {
            Some(served) if served.starts_with("image/") => continue,
            Some(served) => format!("as {}", excerpt(served, 60)),
            None if image.is_from_folder => continue,
            None => "with no Content-Type".to_owned(),
        };
        let message = format!(
            "The image in {}, {}, is served {served}, which some platforms refuse. Serve it with Content-Type: {}.",
            declared.tag,
            excerpt(&declared.value, 200),
            format.media_type()
        );
        return Some(Diagnostic::new(&RULE, message).with_value(&image.probe.url));
    }
    None
}

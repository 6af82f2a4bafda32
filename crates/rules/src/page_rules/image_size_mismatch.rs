//! A declared size or type that is not the image's.

use url::Url;
use urlmeta_extract::image_property;
use urlmeta_model::text::excerpt;
use urlmeta_model::{ImageFormat, Level, Probe};

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::evidence::ImageCheck;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "image-size-mismatch",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Image,
    title: "The image's declared size or type is not the file's",
    when: "`og:image:width` or `og:image:height` is more than a pixel from the file's, or `og:image:type` names another format",
    fix: Some("Declare the file's real width, height and type."),
    goal: Goal::CorrectImageSize,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    for (declared, image) in page.loaded_images() {
        let Some(url) = page.declarations.address(&declared.value) else { continue };
        let root = if declared.tag.starts_with("twitter:") { "twitter:image" } else { "og:image" };
        if let Some(fault) = wrong_size(page, root, &url, image).or_else(|| wrong_type(page, root, &url, image)) {
            return Some(fault);
        }
    }
    None
}

fn wrong_size(page: &Facts<'_>, root: &str, url: &Url, image: &ImageCheck) -> Option<Diagnostic> {
    let (mut width, mut height) = image.probe.width.zip(image.probe.height)?;
    let declared_width = image_property(&page.declarations, root, url, "width");
    let declared_height = image_property(&page.declarations, root, url, "height");
    if is_declared_rightly(&image.probe, image.is_rotated, declared_width, declared_height) {
        return None;
    }
    if image.is_rotated {
        std::mem::swap(&mut width, &mut height);
    }
    let mut claims = Vec::new();
    for (name, value) in [("width", declared_width), ("height", declared_height)] {
        if let Some(value) = value {
            claims.push(format!("{root}:{name} is {}", excerpt(value, 20)));
        }
    }
    let fix = format!("Write a width of {width} and a height of {height}.");
    let message = format!(
        "The image {} is {width} × {height}, but {}, so a card can be laid out wrongly. {fix}",
        excerpt(url.as_str(), 200),
        claims.join(" and ")
    );
    Some(Diagnostic::new(&RULE, message).with_value(url.as_str()).with_fix(fix))
}

/// A size that is not declared, or not known, is not wrong.
pub(crate) fn is_declared_rightly(image: &Probe, is_rotated: bool, width: Option<&str>, height: Option<&str>) -> bool {
    let Some((real_width, real_height)) = image.width.zip(image.height) else { return true };
    let format = image.format.as_deref().and_then(ImageFormat::from_name);
    let has_no_one_size = matches!(format, Some(ImageFormat::Svg | ImageFormat::Ico));
    let fits = |real_width, real_height| is_near(width, real_width) && is_near(height, real_height);
    has_no_one_size || fits(real_width, real_height) || is_rotated && fits(real_height, real_width)
}

/// Resizing rounds either way, and some generators keep the fraction.
fn is_near(declared: Option<&str>, real: u32) -> bool {
    let Some(declared) = declared else { return true };
    let number = declared.trim_end_matches("px").trim();
    let whole = number.split_once('.').map_or(number, |(whole, _)| whole);
    whole.parse::<u32>().is_ok_and(|pixels| pixels.abs_diff(real) <= 1)
}

pub(crate) fn format_named(media_type: &str) -> Option<ImageFormat> {
    Some(match media_type.rsplit('/').next()?.to_ascii_lowercase().as_str() {
        "png" => ImageFormat::Png,
        "jpeg" | "jpg" => ImageFormat::Jpeg,
        "gif" => ImageFormat::Gif,
        "webp" => ImageFormat::WebP,
        "avif" => ImageFormat::Avif,
        "svg+xml" => ImageFormat::Svg,
        _ => return None,
    })
}

fn wrong_type(page: &Facts<'_>, root: &str, url: &Url, image: &ImageCheck) -> Option<Diagnostic> {
    let declared = image_property(&page.declarations, root, url, "type")?;
    let format = image.format()?;
    if format_named(declared)? == format {
        return None;
    }
    let message = format!(
        "The image {} is a {} file, but {root}:type is {}. Write {}.",
        excerpt(url.as_str(), 200),
        format.as_str(),
        excerpt(declared, 40),
        format.media_type()
    );
    Some(Diagnostic::new(&RULE, message).with_value(url.as_str()))
}

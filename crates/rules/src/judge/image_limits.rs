//! Applies the limits on a card's picture. What is not known of the image breaks no limit.

use url::Url;
use urlmeta_extract::Tag;
use urlmeta_model::text::{decimal, excerpt, weight, weight_over};
use urlmeta_model::{Card, ImageFormat, Probe, address};

use super::gallery;
use super::layout::Shape;
use super::reading::{Origin, Reader};
use crate::diagnostic::Diagnostic;
use crate::platforms::limits::ImageLimit;
use crate::platforms::measure::{MIN_PERCENT_KEPT, percent_kept};
use crate::platforms::rules::{
    IMAGE_FORMAT, IMAGE_RATIO, IMAGE_RELATIVE, IMAGE_SIZE_UNDECLARED, IMAGE_TOO_HEAVY, IMAGE_TOO_LARGE,
    IMAGE_TOO_SMALL, TAG_INVALID,
};
use crate::platforms::strictest;
use crate::remedy::Goal;
use crate::rule::{Rule, Subject};
use crate::wording::{either, fit_command};

/// The image that a platform takes.
pub(super) struct CardImage<'a> {
    pub url: Url,
    pub written: &'a str,
    pub origin: Origin,
    pub tag: Option<&'a Tag>,
    pub probe: Option<&'a Probe>,
}

impl CardImage<'_> {
    /// Width and height, as measured.
    pub fn size(&self) -> Option<(u32, u32)> {
        let probe = self.probe?;
        probe.width.zip(probe.height)
    }

    fn format(&self) -> Option<ImageFormat> {
        ImageFormat::from_name(self.probe?.format.as_deref()?)
    }
}

pub(super) fn check(
    limit: ImageLimit,
    reader: Reader<'_, '_>,
    image: &CardImage<'_>,
    shape: Shape,
) -> Option<Diagnostic> {
    let mut diagnostic = broken_limit(limit, reader, image, shape)?;

    let is_cured_by_card = matches!(limit, ImageLimit::CropOn(Card::Small, _) | ImageLimit::CropOnPlayer(_));
    if diagnostic.needs(Goal::FitImage) && !is_cured_by_card && image.probe.is_some_and(strictest::can_be_fitted) {
        diagnostic.remedy.words += &format!(" {}", fit_command(image.url.as_str()));
    }
    Some(diagnostic)
}

fn broken_limit(limit: ImageLimit, reader: Reader<'_, '_>, image: &CardImage<'_>, shape: Shape) -> Option<Diagnostic> {
    let name = reader.platform.name;
    let measured =
        image.size().map(|(width, height)| Measured { name, width: u64::from(width), height: u64::from(height) });
    match limit {
        ImageLimit::ImageAbsolute => relative(name, image),
        ImageLimit::ImageAbsoluteOrFromRoot if image.written.starts_with('/') => None,
        ImageLimit::ImageAbsoluteOrFromRoot => relative(name, image),
        ImageLimit::ImageAddressAtMost(most) => long_address(name, image, most),
        ImageLimit::ImageSizeDeclared => undeclared_size(reader),
        ImageLimit::ImageNotADownload => download(name, image.probe?),
        ImageLimit::ImageServedAsImage => wrong_content_type(name, image.probe?),
        ImageLimit::ImageServedAs(types) => unlisted_content_type(name, image, types),
        ImageLimit::ImageHasLength => without_length(reader, image),
        ImageLimit::ImageOverHttps => insecure(name, image),
        ImageLimit::NotNamedSvg => {
            let is_svg = gallery::chosen(reader)?.is_named_svg();
            is_svg.then(|| wrong_format(format!("The image's address or og:image:type says SVG, which {name} drops.")))
        }
        ImageLimit::ImageBytesAtMost(most) => {
            let bytes = image.probe?.at_least_bytes;
            (bytes > most).then(|| too_heavy(name, bytes, "", most))
        }
        ImageLimit::ImageBytesUnder(bound) => {
            let bytes = image.probe?.at_least_bytes;
            (bytes >= bound).then(|| too_heavy(name, bytes, "under ", bound))
        }
        ImageLimit::FormatIn(accepted) => {
            let format = image.format()?;
            if accepted.contains(&format) {
                return None;
            }
            let names: Vec<&str> = accepted.iter().map(|format| format.as_str()).collect();
            Some(wrong_format(format!("The image is {}, and {name} takes {}.", format.as_str(), either(&names))))
        }
        ImageLimit::FormatNot(unreliable) => {
            if image.format()? != unreliable {
                return None;
            }
            Some(wrong_format(format!("The image is {}, which can fail on {name}.", unreliable.as_str())))
        }
        ImageLimit::FormatRefused(refused) => {
            if image.format()? != refused {
                return None;
            }
            Some(wrong_format(format!("The image is {}, which {name} does not take.", refused.as_str())))
        }
        ImageLimit::DeclaredTypeIn(types) => wrong_declared_type(reader, image.tag?, types),
        ImageLimit::SizeAtLeast(width, height) => measured?.at_least(width, height, None),
        ImageLimit::SizeAtLeastOn(card, ..) | ImageLimit::CropOn(card, _) if card != shape.card || shape.is_player => {
            None
        }
        ImageLimit::PlayerPixelsAtLeast(_) | ImageLimit::CropOnPlayer(_) if !shape.is_player => None,
        ImageLimit::PlayerPixelsAtLeast(least) => measured?.pixels_at_least(least),
        ImageLimit::CropOnPlayer(hundredths) => measured?.cropped(shape.card, hundredths.into()),
        ImageLimit::SizeAtLeastOn(card, width, height) => measured?.at_least(width, height, Some(card)),
        ImageLimit::CropOn(card, hundredths) => measured?.cropped(card, hundredths.into()),
        ImageLimit::SizeAtMost(width, height) => measured?.at_most(width, height),
        ImageLimit::PixelsAtMost(most) => measured?.pixels_at_most(most, ""),
        ImageLimit::GifPixelsAtMost(_) if image.format() != Some(ImageFormat::Gif) => None,
        ImageLimit::GifPixelsAtMost(most) => measured?.pixels_at_most(most, " in a GIF"),
        ImageLimit::WiderAtMost(times) => measured?.wider_at_most(times.into()),
    }
}

fn relative(name: &str, image: &CardImage<'_>) -> Option<Diagnostic> {
    if !address::is_relative(image.written) {
        return None;
    }
    let written = excerpt(image.written, 200);
    let message = format!("{name} does not resolve the relative address {written} in {}.", image.origin);
    let fix = format!("Write it in full: {}", excerpt(image.url.as_str(), 200));
    Some(Diagnostic::new(&IMAGE_RELATIVE, message).with_fix(fix))
}

fn long_address(name: &str, image: &CardImage<'_>, most: usize) -> Option<Diagnostic> {
    if image.url.as_str().len() <= most {
        return None;
    }
    let message = format!("The address in {} is longer than the {most} characters that {name} accepts.", image.origin);
    Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Image).with_fix("Give the image a shorter address."))
}

fn undeclared_size(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    if reader.has_meta("og:image:width") && reader.has_meta("og:image:height") {
        return None;
    }
    let name = reader.platform.name;
    let message = format!("The first share on {name} can lack the picture, because its size is not declared.");
    Some(Diagnostic::new(&IMAGE_SIZE_UNDECLARED, message))
}

/// An `og:image:type` belongs to the image above it.
fn wrong_declared_type(reader: Reader<'_, '_>, image: &Tag, types: &[&str]) -> Option<Diagnostic> {
    const KEY: &str = "og:image:type";
    let next_image = reader.metas("og:image").find(|tag| tag.offset > image.offset);
    let declared = reader.metas(KEY).find(|tag| tag.offset >= image.offset)?;
    let belongs_to_next = next_image.is_some_and(|next| next.offset < declared.offset);
    if belongs_to_next || types.iter().any(|known| known.eq_ignore_ascii_case(&declared.value)) {
        return None;
    }
    let name = reader.platform.name;
    let message = format!("{KEY} is \"{}\", which is not a format that {name} takes.", excerpt(&declared.value, 60));
    let fix = format!("Set {KEY} to the type of a PNG or JPEG image, such as image/png, or remove it.");
    Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag(KEY)).with_fix(fix))
}

fn download(name: &str, probe: &Probe) -> Option<Diagnostic> {
    if !probe.attachment {
        return None;
    }
    let message = format!("The image is served as a download, and {name} can lose it.");
    let fix = "Remove the image's Content-Disposition: attachment header.";
    Some(wrong_header(message, Goal::Other, fix))
}

fn wrong_content_type(name: &str, probe: &Probe) -> Option<Diagnostic> {
    let content_type = probe.content_type.as_ref()?;
    if content_type.starts_with("image/") {
        return None;
    }
    let message = format!("The image is served as {content_type}, and {name} stores only image types.");
    let fix = "Serve it with its own Content-Type, such as image/png.";
    Some(wrong_header(message, Goal::SetContentType, fix))
}

fn unlisted_content_type(name: &str, image: &CardImage<'_>, types: &[&str]) -> Option<Diagnostic> {
    let content_type = image.probe?.content_type.as_deref().filter(|served| !types.contains(served))?;
    // No header would make a file of another format do.
    let format = image.format()?.as_str().to_ascii_lowercase();
    let own_type = types.iter().find(|known| known.contains(&format))?;
    let message = format!("The image is served as {}, which {name} does not take.", excerpt(content_type, 100));
    let fix = format!("Serve it with Content-Type: {own_type}.");
    Some(wrong_header(message, Goal::SetContentType, fix))
}

fn without_length(reader: Reader<'_, '_>, image: &CardImage<'_>) -> Option<Diagnostic> {
    if image.probe.is_none() || !reader.image(&image.url)?.lacks_length {
        return None;
    }
    let message = format!("The image is served without a Content-Length, which {} needs.", reader.platform.name);
    let fix = "Serve the image with a Content-Length header, and not in chunks.";
    Some(wrong_header(message, Goal::Other, fix))
}

fn insecure(name: &str, image: &CardImage<'_>) -> Option<Diagnostic> {
    if image.url.scheme() != "http" {
        return None;
    }
    let message = format!("{name} requests only https addresses, and the one in {} is not.", image.origin);
    Some(
        Diagnostic::new(&TAG_INVALID, message)
            .about(Subject::Image)
            .with_goal(Goal::UseHttps)
            .with_fix("Give the image an https address."),
    )
}

fn wrong_header(message: String, goal: Goal, fix: impl Into<String>) -> Diagnostic {
    Diagnostic::new(&IMAGE_FORMAT, message).about(Subject::ImageHeaders).with_goal(goal).with_fix(fix)
}

fn too_heavy(name: &str, bytes: u64, qualifier: &str, limit: u64) -> Diagnostic {
    let measured = weight_over(bytes, limit);
    let limit = weight(limit);
    let message = format!("The image weighs {measured}, and the limit on {name} is {qualifier}{limit}.");
    Diagnostic::new(&IMAGE_TOO_HEAVY, message).with_fix(format!("Compress the image to under {limit}."))
}

fn wrong_format(message: String) -> Diagnostic {
    Diagnostic::new(&IMAGE_FORMAT, message).with_fix("Save the image as JPEG or PNG.")
}

/// An image's size in pixels, and the name of the platform that judges it.
struct Measured {
    name: &'static str,
    width: u64,
    height: u64,
}

impl Measured {
    fn at_least(&self, width: u32, height: u32, card: Option<Card>) -> Option<Diagnostic> {
        if self.width >= u64::from(width) && self.height >= u64::from(height) {
            return None;
        }
        let size =
            if height == 0 { format!("a width of at least {width}") } else { format!("at least {width} × {height}") };
        let place = card.map(|card| format!(" on a {card} card")).unwrap_or_default();
        Some(self.diagnostic(&IMAGE_TOO_SMALL, &format!("asks for {size}{place}")))
    }

    fn at_most(&self, width: u32, height: u32) -> Option<Diagnostic> {
        let is_larger = self.width > u64::from(width) || self.height > u64::from(height);
        is_larger.then(|| self.diagnostic(&IMAGE_TOO_LARGE, &format!("takes at most {width} × {height}")))
    }

    fn pixels_at_least(&self, least: u64) -> Option<Diagnostic> {
        let has_fewer = self.width * self.height < least;
        has_fewer.then(|| self.diagnostic(&IMAGE_TOO_SMALL, &format!("draws no player card with under {least} pixels")))
    }

    fn pixels_at_most(&self, most: u64, qualifier: &str) -> Option<Diagnostic> {
        let has_more = self.width * self.height > most;
        has_more.then(|| self.diagnostic(&IMAGE_TOO_LARGE, &format!("takes at most {most} pixels{qualifier}")))
    }

    fn wider_at_most(&self, times: u64) -> Option<Diagnostic> {
        let is_wider = self.width > times * self.height;
        is_wider.then(|| {
            self.diagnostic(&IMAGE_RATIO, &format!("may show a small picture or none for one wider than {times}:1"))
        })
    }

    fn cropped(&self, card: Card, ratio_hundredths: u64) -> Option<Diagnostic> {
        let percent_kept = percent_kept(self.width, self.height, ratio_hundredths)?;
        if percent_kept >= MIN_PERCENT_KEPT {
            return None;
        }
        let ratio = decimal(ratio_hundredths);
        let effect = format!("crops it to {ratio}:1, which hides {}% of it", 100 - percent_kept);
        let diagnostic = self.diagnostic(&IMAGE_RATIO, &effect);
        if card == Card::Large {
            Some(diagnostic)
        } else {
            Some(diagnostic.with_fix("Keep what matters in the middle, or ask for the large card."))
        }
    }

    fn diagnostic(&self, rule: &'static Rule, what_it_does: &str) -> Diagnostic {
        let Self { name, width, height } = self;
        Diagnostic::new(rule, format!("The image is {width} × {height}, and {name} {what_it_does}."))
    }
}

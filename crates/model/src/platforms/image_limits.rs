//! The limits on a card's picture.

use url::Url;

use super::reading::{Pick, Reader};
use super::rules::Limit;
use super::wording::{Breach, decimal, either, weight};
use crate::PlatformRule::*;
use crate::text::excerpt;
use crate::{Card, Probe};

const SAFE_SIZE: &str = "Use an image of 1200 × 630.";
const SAFE_FORMAT: &str = "Save the image as JPEG or PNG.";

/// What is not known of the image breaks no limit.
pub(super) fn breach(
    limit: Limit,
    reader: &Reader<'_>,
    image: &Pick<'_>,
    probe: Option<&Probe>,
    card: Card,
) -> Option<Breach> {
    let name = reader.platform.name;
    of_tags(limit, reader, image)
        .or_else(|| of_file(limit, name, probe?))
        .or_else(|| of_size(limit, name, probe?.width.zip(probe?.height)?, probe?.format.as_deref(), card))
}

fn of_tags(limit: Limit, reader: &Reader<'_>, image: &Pick<'_>) -> Option<Breach> {
    let (name, origin) = (reader.platform.name, &image.origin);
    let relative = || {
        Url::parse(image.written).err()?;
        let message =
            format!("{name} does not resolve the relative address {} in {origin}.", excerpt(image.written, 200));
        Some(Breach::new(ImageRelative, "image", message, format!("Write it in full: {}", excerpt(&image.value, 200))))
    };
    match limit {
        Limit::ImageAbsolute => relative(),
        Limit::ImageAbsoluteOrFromRoot if !image.written.starts_with('/') => relative(),
        Limit::ImageAddressAtMost(most) if image.value.len() > most => {
            let message = format!("The address in {origin} is longer than the {most} characters that {name} accepts.");
            Some(Breach::new(TagInvalid, "image", message, "Give the image a shorter address."))
        }
        Limit::ImageSizeDeclared => {
            ["og:image:width", "og:image:height"].iter().find(|key| reader.metas(key).next().is_none())?;
            let message = format!("The first share on {name} can lack the picture, because its size is not declared.");
            Some(Breach::new(ImageSizeUndeclared, "image", message, "Add og:image:width and og:image:height."))
        }
        _ => None,
    }
}

fn of_file(limit: Limit, name: &str, probe: &Probe) -> Option<Breach> {
    let heavy = |bound: &str, bytes| {
        let (actual, most) = (weight(probe.at_least_bytes), weight(bytes));
        let message = format!("The image weighs {actual}, and the limit on {name} is {bound}{most}.");
        Breach::new(ImageTooHeavy, "image", message, format!("Compress the image to under {most}."))
    };
    Some(match (limit, probe.format.as_deref()) {
        (Limit::ImageBytesAtMost(most), _) if probe.at_least_bytes > most => heavy("", most),
        (Limit::ImageBytesUnder(bound), _) if probe.at_least_bytes >= bound => heavy("under ", bound),
        (Limit::FormatIn(formats), Some(format)) if !formats.contains(&format) => {
            let message = format!("The image is {format}, and {name} takes {}.", either(formats));
            Breach::new(ImageFormat, "image", message, SAFE_FORMAT)
        }
        (Limit::FormatNot(unreliable), Some(format)) if format == unreliable => {
            Breach::new(ImageFormat, "image", format!("The image is {format}, which can fail on {name}."), SAFE_FORMAT)
        }
        (Limit::ImageNotADownload, _) if probe.attachment => {
            let message = format!("The image is served as a download, and {name} can lose it.");
            Breach::new(
                ImageFormat,
                "image headers",
                message,
                "Remove the image's Content-Disposition: attachment header.",
            )
        }
        (Limit::ImageServedAsImage, _) => {
            let label = probe.content_type.as_ref().filter(|label| !label.starts_with("image/"))?;
            let message = format!("The image is served as {label}, and {name} stores only image types.");
            Breach::new(ImageFormat, "image headers", message, "Serve it with its own Content-Type, such as image/png.")
        }
        _ => return None,
    })
}

fn of_size(limit: Limit, name: &str, (width, height): (u32, u32), format: Option<&str>, card: Card) -> Option<Breach> {
    let breach = |rule, fact: String| {
        Some(Breach::new(rule, "image", format!("The image is {width} × {height}, and {name} {fact}."), SAFE_SIZE))
    };
    let at_least = |least_width, least_height, place: &str| match least_height {
        _ if width >= least_width && height >= least_height => None,
        0 => breach(ImageTooSmall, format!("asks for a width of at least {least_width}{place}")),
        _ => breach(ImageTooSmall, format!("asks for at least {least_width} × {least_height}{place}")),
    };
    let (across, down) = (u64::from(width), u64::from(height));
    match limit {
        Limit::SizeAtLeast(least_width, least_height) => at_least(least_width, least_height, ""),
        Limit::SizeAtLeastOn(layout, least_width, least_height) if layout == card => {
            at_least(least_width, least_height, &format!(" on a {card} card"))
        }
        Limit::SizeAtMost(most_width, most_height) if width > most_width || height > most_height => {
            breach(ImageTooLarge, format!("takes at most {most_width} × {most_height}"))
        }
        Limit::PixelsAtMost(most) if across * down > most => {
            breach(ImageTooLarge, format!("takes at most {most} pixels"))
        }
        Limit::GifPixelsAtMost(most) if format == Some("GIF") && across * down > most => {
            breach(ImageTooLarge, format!("takes at most {most} pixels in a GIF"))
        }
        Limit::WiderAtMost(times) if across > u64::from(times) * down => {
            breach(ImageRatio, format!("takes none wider than {times}:1"))
        }
        Limit::TallerAtMost(times) if down > u64::from(times) * across => {
            breach(ImageRatio, format!("crops one that is taller than 1:{times}"))
        }
        Limit::CropOn(layout, hundredths) if layout == card => {
            let (own, shown) = (100 * across, u64::from(hundredths) * down);
            let kept_percent = (100 * own.min(shown)).checked_div(own.max(shown)).filter(|&kept| kept < 80)?;
            let fact =
                format!("crops it to {}:1, which hides {}% of it", decimal(hundredths.into()), 100 - kept_percent);
            let fix = if card == Card::Large {
                SAFE_SIZE
            } else {
                "Keep what matters in the middle, or ask for the large card."
            };
            breach(ImageRatio, fact).map(|breach| Breach { fix: fix.to_owned(), ..breach })
        }
        _ => None,
    }
}

//! Encodes a card at the best quality that is light enough.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbImage};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use serde::{Deserialize, Serialize};

use super::error::PictureError;

/// Above this, a JPEG only grows.
const BEST_QUALITY: u8 = 95;
/// Below this, detail in brightness is worth more than detail in colour.
const LEAST_QUALITY_WITH_FULL_COLOUR: u8 = 85;

/// The formats that every platform takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardFormat {
    Png,
    Jpeg,
}

impl CardFormat {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}

/// `bound` is a weight that the file stays under.
pub(super) fn under(
    bound: u64,
    card: &RgbImage,
    format: Option<CardFormat>,
) -> Result<(Vec<u8>, CardFormat), PictureError> {
    let fits = |bytes: &Vec<u8>| (bytes.len() as u64) < bound;
    if format != Some(CardFormat::Jpeg) {
        match png(card).filter(fits) {
            Some(bytes) => return Ok((bytes, CardFormat::Png)),
            None if format == Some(CardFormat::Png) => return Err(PictureError::TooDetailedForPng(bound)),
            None => {}
        }
    }
    let qualities: Vec<u8> = (1..=BEST_QUALITY).collect();
    let encoded = |quality: u8| jpeg(card, quality).filter(fits);
    let best = || {
        let fitting = qualities.partition_point(|&quality| encoded(quality).is_some());
        encoded(*qualities[..fitting].last()?)
    };
    let bytes = encoded(BEST_QUALITY).or_else(best).ok_or(PictureError::TooHeavy(bound))?;
    Ok((bytes, CardFormat::Jpeg))
}

fn png(card: &RgbImage) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(card, card.width(), card.height(), ExtendedColorType::Rgb8).ok()?;
    Some(bytes)
}

fn jpeg(card: &RgbImage, quality: u8) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    let has_full_colour = quality >= LEAST_QUALITY_WITH_FULL_COLOUR;
    encoder.set_sampling_factor(if has_full_colour { SamplingFactor::R_4_4_4 } else { SamplingFactor::R_4_2_0 });
    encoder.set_optimized_huffman_tables(true);
    encoder.encode(card, card.width().try_into().ok()?, card.height().try_into().ok()?, ColorType::Rgb).ok()?;
    Some(bytes)
}

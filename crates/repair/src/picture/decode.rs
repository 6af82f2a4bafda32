//! Decodes a raster image within the limits, and turns it upright.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use super::{Decoded, MAX_PIXELS, PictureError};

/// Four bytes a pixel.
const MAX_DECODED_BYTES: u64 = 4 * MAX_PIXELS;
/// A larger one would take its weight out of the picture. Those of cameras and screens are a few KB.
const MAX_PROFILE_BYTES: usize = 16 * 1024;

pub(super) fn raster(bytes: &[u8]) -> Result<Decoded, PictureError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).map_err(damaged)?);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || decoder.total_bytes() > MAX_DECODED_BYTES {
        return Err(PictureError::TooLarge(width, height));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // The copy is in RGB, so a profile for grey or for inks would not apply to it.
    let is_usable = |profile: &Vec<u8>| profile.len() <= MAX_PROFILE_BYTES && profile.get(16..20) == Some(b"RGB ");
    let colour_profile = decoder.icc_profile().ok().flatten().filter(is_usable);
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    pixels.apply_orientation(orientation);
    Ok(Decoded { pixels, colour_profile })
}

fn damaged(error: ImageError) -> PictureError {
    PictureError::Damaged(error.to_string().trim().trim_end_matches('.').to_owned())
}

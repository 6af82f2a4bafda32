//! Decodes a raster image within the limits, upright and in sRGB.

use std::fmt::Display;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, Limits, RgbImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use urlmeta_extract::ImageReader;
use urlmeta_model::ImageFormat;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{MAX_PIXELS, PictureError};

/// Four bytes a pixel.
const MAX_DECODED_BYTES: u64 = 4 * MAX_PIXELS;

pub(super) fn header(bytes: &[u8]) -> ImageReader {
    let mut reader = ImageReader::default();
    reader.add(bytes);
    reader.finish();
    reader
}

pub(super) fn raster(bytes: &[u8], header: &ImageReader) -> Result<DynamicImage, PictureError> {
    let format = header.format().ok_or(PictureError::NotAnImage)?;
    if matches!(format, ImageFormat::Avif | ImageFormat::Heif | ImageFormat::Ico) {
        return Err(PictureError::Undecodable(format));
    }
    // Decoders fill the rest of such a file with grey.
    if header.needs_more() {
        return Err(damaged("it ends early"));
    }

    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).map_err(damaged)?);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || decoder.total_bytes() > MAX_DECODED_BYTES {
        return Err(PictureError::TooLarge(width, height));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // A browser ignores a profile that is damaged, or is for other channels than the image has.
    let profile = decoder.icc_profile().ok().flatten().and_then(|bytes| ColorProfile::new_from_slice(&bytes).ok());
    let ink_profile = profile.as_ref().filter(|profile| profile.color_space == DataColorSpace::Cmyk);
    let mut picture = match ink_profile.and_then(|profile| Some((profile, ink_decoder(bytes)?))) {
        Some((profile, decoder)) => from_inks(decoder, profile, width, height)?,
        None => in_srgb(DynamicImage::from_decoder(decoder).map_err(damaged)?, profile.as_ref())?,
    };
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// For a JPEG with four inks, which the `image` crate would mix without the profile.
fn ink_decoder(bytes: &[u8]) -> Option<JpegDecoder<Cursor<&[u8]>>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    matches!(decoder.input_colorspace()?, ColorSpace::CMYK | ColorSpace::YCCK).then_some(decoder)
}

fn from_inks(
    mut decoder: JpegDecoder<Cursor<&[u8]>>,
    profile: &ColorProfile,
    width: u32,
    height: u32,
) -> Result<DynamicImage, PictureError> {
    let mut inks = decoder.decode().map_err(damaged)?;
    // A JPEG stores no ink as 255.
    for ink in &mut inks {
        *ink = 255 - *ink;
    }
    let mut picture = RgbImage::new(width, height);
    // The library's name for any four channels.
    convert(profile, &inks, Layout::Rgba, &mut picture, Layout::Rgb)?;
    Ok(picture.into())
}

/// Platforms drop the profile when they scale an image, so it is applied here.
fn in_srgb(picture: DynamicImage, profile: Option<&ColorProfile>) -> Result<DynamicImage, PictureError> {
    let Some(profile) = profile else { return Ok(picture) };
    let (width, height) = (picture.width(), picture.height());
    let is_grey = profile.color_space == DataColorSpace::Gray && !picture.color().has_color();
    if !is_grey && profile.color_space != DataColorSpace::Rgb {
        return Ok(picture);
    }
    if picture.color().has_alpha() {
        let (source, layout) = if is_grey {
            (picture.into_luma_alpha8().into_raw(), Layout::GrayAlpha)
        } else {
            (picture.into_rgba8().into_raw(), Layout::Rgba)
        };
        let mut converted = image::RgbaImage::new(width, height);
        convert(profile, &source, layout, &mut converted, Layout::Rgba)?;
        return Ok(converted.into());
    }
    let (source, layout) = if is_grey {
        (picture.into_luma8().into_raw(), Layout::Gray)
    } else {
        (picture.into_rgb8().into_raw(), Layout::Rgb)
    };
    let mut converted = RgbImage::new(width, height);
    convert(profile, &source, layout, &mut converted, Layout::Rgb)?;
    Ok(converted.into())
}

fn convert(
    profile: &ColorProfile,
    source: &[u8],
    from: Layout,
    srgb: &mut [u8],
    to: Layout,
) -> Result<(), PictureError> {
    let transform = profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default());
    transform.and_then(|transform| transform.transform(source, srgb)).map_err(|_| PictureError::UnusableProfile)
}

pub(super) fn damaged(cause: impl Display) -> PictureError {
    PictureError::Damaged(cause.to_string().trim().trim_end_matches('.').to_owned())
}

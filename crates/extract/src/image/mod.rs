//! Learns an image's format and size from its bytes as they arrive, holding only their start.

mod blank;
mod exif;
mod structure;

use imagesize::{Compression, ImageType};
use urlmeta_model::ImageFormat;

use self::structure::Structure;
use crate::svg;

pub use self::blank::Blank;

const PNG_START: &[u8] = b"\x89PNG";
const JPEG_START: [u8; 2] = [0xFF, 0xD8];
const STEP_BYTES: usize = 64 * 1024;

#[derive(Default)]
pub struct ImageReader {
    /// A JPEG's leading metadata is dropped as it passes, and so takes no room here.
    head: Vec<u8>,
    /// The bytes so far.
    total: usize,
    examined_at: usize,
    format: Option<ImageFormat>,
    size: Option<(u32, u32)>,
    structure: Structure,
    /// The whole of a light PNG, while its pixels are still to be looked at.
    png: Option<Vec<u8>>,
    blank: Option<Blank>,
    checksum: crc32fast::Hasher,
}

impl ImageReader {
    /// The most of an image that is held.
    pub const MAX_HEAD_BYTES: usize = 256 * 1024;

    /// The most that [`Self::with_pixels`] takes beside that.
    pub const MAX_PIXEL_BYTES: usize = blank::MAX_BYTES + blank::MAX_DECODER_BYTES;

    /// One that also learns whether the picture is blank.
    pub fn with_pixels() -> Self {
        Self { png: Some(Vec::new()), ..Self::default() }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.structure.add(bytes);
        self.checksum.update(bytes);
        self.look_at_pixels(bytes);
        for step in bytes.chunks(STEP_BYTES) {
            self.total += step.len();
            if self.has_seen_enough() {
                continue;
            }
            self.head.extend_from_slice(step);
            // Looking again only after some growth keeps a byte-by-byte sender from costing quadratic time.
            if self.total - self.examined_at > self.head.len() / 8 {
                self.examine();
            }
        }
    }

    fn look_at_pixels(&mut self, bytes: &[u8]) {
        let Some(mut file) = self.png.take().filter(|file| file.len() + bytes.len() <= blank::MAX_BYTES) else {
            return;
        };
        file.extend_from_slice(bytes);
        if file.len() >= PNG_START.len() && !file.starts_with(PNG_START) {
            return;
        }
        if self.structure.needs_more() {
            self.png = Some(file);
        } else {
            self.blank = blank::in_png(&file);
        }
    }

    pub fn blank(&self) -> Option<Blank> {
        self.blank
    }

    /// Of the bytes so far.
    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }

    /// Call when the file has ended.
    pub fn finish(&mut self) {
        if self.size.is_none() && self.examined_at < self.total {
            self.examine();
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.total as u64
    }

    /// `None` while the bytes are not known to be an image.
    pub fn format(&self) -> Option<ImageFormat> {
        self.format
    }

    /// Width and height.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }

    /// Whether it is shown on its side, with the width and height of [`Self::size`] changing places.
    pub fn is_rotated(&self) -> bool {
        self.structure.is_rotated
    }

    /// Whether its own structure says that more must follow. That is known for PNG, JPEG, GIF, WebP, AVIF and HEIF.
    pub fn needs_more(&self) -> bool {
        self.format.is_some() && self.structure.needs_more()
    }

    /// Whether enough has come to say that it is no image, however it goes on.
    pub fn is_something_else(&self) -> bool {
        self.format.is_none() && self.examined_at >= svg::HEAD_BYTES
    }

    /// Whether more bytes would tell nothing more of its format and size.
    pub fn has_seen_enough(&self) -> bool {
        self.size.is_some() || self.is_something_else() || self.head.len() > Self::MAX_HEAD_BYTES
    }

    fn examine(&mut self) {
        drop_jpeg_metadata(&mut self.head);
        self.examined_at = self.total;
        let (format, size) = identify(&self.head).unzip();
        self.format = format;
        self.size = size.flatten().filter(|&(width, height)| width > 0 && height > 0);
    }
}

/// The format, and the size if that has come.
fn identify(head: &[u8]) -> Option<(ImageFormat, Option<(u32, u32)>)> {
    let size = || {
        let size = imagesize::blob_size(head).ok()?;
        Some((u32::try_from(size.width).ok()?, u32::try_from(size.height).ok()?))
    };
    let format = match imagesize::image_type(head) {
        // With its metadata dropped, a JPEG can be too short for the library to tell.
        _ if head.starts_with(&JPEG_START) => ImageFormat::Jpeg,
        Ok(ImageType::Png) => ImageFormat::Png,
        Ok(ImageType::Gif) => ImageFormat::Gif,
        Ok(ImageType::Webp) => ImageFormat::WebP,
        Ok(ImageType::Heif(Compression::Av1)) => ImageFormat::Avif,
        // Any MP4 video has the same container.
        Ok(ImageType::Heif(Compression::Unknown)) if size().is_none() => return None,
        Ok(ImageType::Heif(_)) => ImageFormat::Heif,
        Ok(ImageType::Bmp) => ImageFormat::Bmp,
        Ok(ImageType::Ico) => ImageFormat::Ico,
        Ok(_) => return None,
        Err(_) => return Some((ImageFormat::Svg, svg::size(head)?)),
    };
    Some((format, size()))
}

/// Removes whole APPn and comment segments, in which editors store megabytes ahead of the size.
fn drop_jpeg_metadata(head: &mut Vec<u8>) {
    if !head.starts_with(&JPEG_START) {
        return;
    }
    let mut end = JPEG_START.len();
    while let [0xFF, 0xE0..=0xEF | 0xFE, high, low, ..] = head[end..] {
        let next = end + 2 + usize::from(u16::from_be_bytes([high, low]));
        if next > head.len() {
            break;
        }
        end = next;
    }
    head.drain(JPEG_START.len()..end);
}

//! Makes a copy of an image that every platform shows whole.

mod compose;
mod decode;
mod encode;
mod fonts;
mod svg;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use image::DynamicImage;
use urlmeta_extract::ImageReader;
use urlmeta_model::ImageFormat;
use urlmeta_model::text::weight;
use urlmeta_rules::platforms::strictest;

pub use self::compose::Shaping;

pub const MAX_BYTES: u64 = 100_000_000;
/// Over what a phone or a camera takes, but for their special modes.
pub const MAX_PIXELS: u64 = 70_000_000;
const MAX_TIME: Duration = Duration::from_secs(60);

/// The formats that every platform takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
}

pub struct Fitted {
    pub bytes: Vec<u8>,
    pub format: Format,
    pub width: u32,
    pub height: u32,
    pub shaping: Shaping,
}

/// As text, it completes the sentence "The image …".
#[derive(Clone, Debug, thiserror::Error)]
pub enum PictureError {
    #[error("cannot be read: {0}")]
    Unreadable(io::ErrorKind),
    #[error("is not a JPEG, PNG, GIF, WebP, BMP or SVG file")]
    NotAnImage,
    #[error("is an {} file, which urlmeta cannot decode. Export it as JPEG or PNG", .0.as_str())]
    Undecodable(ImageFormat),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("weighs over {}, the most that urlmeta reads of such a file", weight(*.0))]
    TooHeavy(u64),
    #[error("is {0} × {1}, over the {most} million pixels that urlmeta decodes. Scale it down first", most = MAX_PIXELS / 1_000_000)]
    TooLarge(u32, u32),
    #[error("is {0} × {1}, too small to fill a card without blur. Use a larger original")]
    TooSmall(u32, u32),
    #[error("{0}. Export it as PNG")]
    Undrawable(&'static str),
    #[error("has too much detail for a PNG under {}. Save it as JPEG, with a name that ends in .jpg", weight(*.0))]
    TooDetailedForPng(u64),
    #[error("took over {} seconds to decode", MAX_TIME.as_secs())]
    TooSlow,
}

/// An image, upright and in memory.
struct Decoded {
    pixels: DynamicImage,
    colour_profile: Option<Vec<u8>>,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}

/// Without a `format`, it is a PNG where that is light enough, and otherwise a JPEG.
pub fn fit_file(path: &Path, format: Option<Format>) -> Result<Fitted, PictureError> {
    let unreadable = |error: io::Error| PictureError::Unreadable(error.kind());
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
        return Err(PictureError::TooHeavy(MAX_BYTES));
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;

    // No decoder can be stopped, so one that takes too long is left behind. A panic is caught here too.
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(fit(bytes, format))).map_err(unreadable)?;
    receiver.recv_timeout(MAX_TIME).unwrap_or_else(|error| match error {
        RecvTimeoutError::Timeout => Err(PictureError::TooSlow),
        RecvTimeoutError::Disconnected => Err(PictureError::Damaged("its decoder failed".to_owned())),
    })
}

pub fn fit(bytes: Vec<u8>, format: Option<Format>) -> Result<Fitted, PictureError> {
    let safe = strictest::image();
    let mut reader = ImageReader::default();
    reader.add(&bytes);
    reader.finish();
    let decoded = match reader.format().ok_or(PictureError::NotAnImage)? {
        ImageFormat::Svg => svg::draw(&bytes, safe.width, safe.height)?,
        format @ (ImageFormat::Avif | ImageFormat::Heif | ImageFormat::Ico) => {
            return Err(PictureError::Undecodable(format));
        }
        // Decoders fill the rest of such a file with grey.
        _ if reader.needs_more() => return Err(PictureError::Damaged("it ends early".to_owned())),
        _ => decode::raster(&bytes)?,
    };
    drop(bytes);
    let (card, shaping) = compose::card(decoded.pixels, safe.width, safe.height)?;
    let (bytes, format) = encode::under(safe.bytes, &card, decoded.colour_profile, format)?;
    Ok(Fitted { bytes, format, width: safe.width, height: safe.height, shaping })
}

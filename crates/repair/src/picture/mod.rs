//! Makes a copy of an image that every platform shows whole.

mod compose;
mod decode;
mod encode;
mod error;
mod process;
mod svg;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use image::GenericImageView;
use serde::{Deserialize, Serialize};
use urlmeta_model::ImageFormat;
use urlmeta_rules::platforms::strictest;

pub use self::compose::Shaping;
pub use self::error::{MAX_BYTES, MAX_PIXELS, PictureError};
pub use self::process::{fit_and_exit_if_asked, fit_file};

/// The formats that every platform takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Png,
    Jpeg,
}

#[derive(Serialize, Deserialize)]
pub struct Fitted {
    pub bytes: Vec<u8>,
    pub format: Format,
    pub width: u32,
    pub height: u32,
    pub shaping: Shaping,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}

fn fit_here(path: &Path, format: Option<Format>) -> Result<Fitted, PictureError> {
    let unreadable = |error: io::Error| PictureError::Unreadable(error.kind());
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
        return Err(PictureError::TooHeavy(MAX_BYTES));
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    fit(bytes, format)
}

/// In this process, with no limit on time.
pub fn fit(bytes: Vec<u8>, format: Option<Format>) -> Result<Fitted, PictureError> {
    let safe = strictest::image();
    let header = decode::header(&bytes);
    let is_svg = header.format() == Some(ImageFormat::Svg);
    let picture = if is_svg { svg::draw(&bytes, safe.width, safe.height)? } else { decode::raster(&bytes, &header)? };
    drop(bytes);
    let corner = picture.pixels().next().map(|(_, _, colour)| colour);
    // Opaque pixels of one colour are what their maker chose. Any other flat card has lost its content.
    let was_flat = !is_svg && picture.pixels().all(|(_, _, colour)| colour[3] == u8::MAX && Some(colour) == corner);
    let (card, shaping) = compose::card(picture, safe.width, safe.height)?;
    if !was_flat && compose::is_flat(&card) {
        return Err(PictureError::Blank);
    }
    let (bytes, format) = encode::under(safe.bytes, &card, format)?;
    Ok(Fitted { bytes, format, width: safe.width, height: safe.height, shaping })
}

//! What a crawler would learn of an image file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use url::Url;
use urlmeta_extract::ImageReader;
use urlmeta_model::Probe;
use urlmeta_rules::ImageCheck;

use crate::picture::MAX_BYTES;

const STEP_BYTES: u64 = 256 * 1024;

pub(crate) fn measure_file(url: &Url, path: Option<&Path>) -> ImageCheck {
    let read = |path: &Path| {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        measure(url, file, length)
    };
    let reason = match path.map(read) {
        Some(Ok(check)) => return check,
        Some(Err(error)) => format!("Its file cannot be read: {}.", error.kind()),
        None => "The folder has no file for it.".to_owned(),
    };
    let probe = Probe { url: url.to_string(), error: Some(reason), ..Probe::default() };
    ImageCheck { probe, is_from_folder: true, ..ImageCheck::default() }
}

pub(crate) fn measure(url: &Url, mut file: impl Read, length: u64) -> io::Result<ImageCheck> {
    let mut reader = ImageReader::with_pixels();
    let mut step = Vec::new();
    let is_read_whole = length <= MAX_BYTES;
    while (is_read_whole || !reader.has_seen_enough()) && reader.bytes_read() < length.min(MAX_BYTES) {
        step.clear();
        if file.by_ref().take(STEP_BYTES).read_to_end(&mut step)? == 0 {
            break;
        }
        reader.add(&step);
    }
    reader.finish();
    let probe = Probe {
        url: url.to_string(),
        status: Some(200),
        format: reader.format().map(|format| format.as_str().to_owned()),
        width: reader.size().map(|(width, _)| width),
        height: reader.size().map(|(_, height)| height),
        at_least_bytes: length,
        error: reader.format().is_none().then(|| "Its file is not a picture in a web format.".to_owned()),
        ..Probe::default()
    };
    Ok(ImageCheck {
        probe,
        bytes: Some(length),
        is_from_folder: true,
        is_read_whole,
        is_rotated: reader.is_rotated(),
        blank: reader.blank(),
        ends_early_at: (is_read_whole && reader.needs_more()).then_some(length),
        ..ImageCheck::default()
    })
}

//! Tells a PNG that shows nothing on a card. It is decoded a row at a time, and only as far as it is blank.

use std::io::Cursor;

use png::{Decoder, Limits, Transformations};
use serde::{Deserialize, Serialize};

/// A picture with so little in it compresses to far less.
pub(super) const MAX_BYTES: usize = 512 * 1024;
/// Above 4K, and about 40 ms of decoding at worst.
const MAX_PIXELS: u64 = 9_000_000;
/// For the decoder's rows and window.
pub(super) const MAX_DECODER_BYTES: usize = 256 * 1024;
/// Of 255. The eye makes out no shape in less.
const MAX_SPREAD: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blank {
    OneColour,
    /// White or nothing, on a transparent ground.
    Invisible,
}

/// As it looks on white, which is what most cards have behind it. `None` too where it cannot be decoded.
pub(super) fn in_png(file: &[u8]) -> Option<Blank> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), Limits { bytes: MAX_DECODER_BYTES });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().ok()?;
    let info = reader.info();
    if u64::from(info.width) * u64::from(info.height) > MAX_PIXELS || info.is_animated() {
        return None;
    }
    let channels = reader.output_color_type().0.samples();
    let mut least = [u8::MAX; 3];
    let mut most = [u8::MIN; 3];
    let mut has_clear_pixels = false;
    let mut previous = Vec::new();
    while let Some(row) = reader.next_row().ok()? {
        if row.data() == previous {
            continue;
        }
        for pixel in row.data().chunks_exact(channels) {
            let (colour, opacity) = match *pixel {
                [grey] => ([grey; 3], u8::MAX),
                [grey, opacity] => ([grey; 3], opacity),
                [red, green, blue] => ([red, green, blue], u8::MAX),
                [red, green, blue, opacity] => ([red, green, blue], opacity),
                _ => return None,
            };
            has_clear_pixels |= opacity == 0;
            for (channel, value) in colour.into_iter().enumerate() {
                let shown = on_white(value, opacity);
                least[channel] = least[channel].min(shown);
                most[channel] = most[channel].max(shown);
            }
        }
        if least.iter().zip(most).any(|(least, most)| most.saturating_sub(*least) > MAX_SPREAD) {
            return None;
        }
        row.data().clone_into(&mut previous);
    }
    Some(if has_clear_pixels { Blank::Invisible } else { Blank::OneColour })
}

fn on_white(value: u8, opacity: u8) -> u8 {
    let darkness = u16::from(u8::MAX - value) * u16::from(opacity) / u16::from(u8::MAX);
    u8::MAX - darkness as u8
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// With a square of `mark` in its last rows.
    fn picture(ground: [u8; 4], mark: [u8; 4]) -> Vec<u8> {
        let pixels = (0..40 * 20).flat_map(|index| if index > 40 * 16 && index % 40 > 30 { mark } else { ground });
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 40, 20);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
        file
    }

    #[rstest]
    #[case([32, 64, 192, 255], [32, 64, 192, 255], Some(Blank::OneColour))]
    #[case([32, 64, 192, 255], [32, 70, 192, 255], Some(Blank::OneColour))]
    #[case([32, 64, 192, 255], [32, 80, 192, 255], None)]
    #[case([0, 0, 0, 0], [250, 250, 250, 255], Some(Blank::Invisible))]
    #[case([0, 0, 0, 0], [0, 0, 0, 0], Some(Blank::Invisible))]
    #[case([0, 0, 0, 0], [0, 0, 0, 255], None)]
    fn only_a_picture_without_a_shape_is_blank(
        #[case] ground: [u8; 4],
        #[case] mark: [u8; 4],
        #[case] expected: Option<Blank>,
    ) {
        let file = picture(ground, mark);
        assert_eq!(in_png(&file), expected);
        assert_eq!(in_png(&file[..file.len() / 2]), None);
    }
}

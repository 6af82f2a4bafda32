//! The pictures of the HTML report's cards, which are inside the file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use url::Url;
use urlmeta_model::ImageFormat;

use crate::outcome::Outcome;

const MAX_PICTURES: usize = 10;
pub const MAX_PICTURE_BYTES: usize = 1_000_000;

/// Each image's address, and the image as a `data:` address.
#[derive(Default)]
pub struct Pictures(pub(super) Vec<(Url, String)>);

impl Pictures {
    /// The images of the first cards.
    pub fn wanted(outcome: &Outcome<'_>) -> Vec<Url> {
        let mut images = Vec::new();
        for card in outcome.findings.iter().filter_map(|finding| finding.card) {
            if let Ok(image) = Url::parse(&card.image)
                && !images.contains(&image)
            {
                images.push(image);
            }
        }
        images.truncate(MAX_PICTURES);
        images
    }

    pub fn add(&mut self, image: Url, format: ImageFormat, bytes: &[u8]) {
        self.0.push((image, format!("data:{};base64,{}", format.media_type(), STANDARD.encode(bytes))));
    }

    pub(super) fn position(&self, image: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.as_str() == image)
    }
}

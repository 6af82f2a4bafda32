//! A cause's card in the HTML report, with its picture inside the file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use url::Url;
use urlmeta_model::{Card as Layout, ImageFormat};

use super::words::markup;
use crate::card::Card;
use crate::outcome::Outcome;

const MAX_PICTURES: usize = 10;
pub const MAX_PICTURE_BYTES: usize = 1_000_000;

/// Each image's address, and the image as a `data:` address.
#[derive(Default)]
pub struct Pictures(Vec<(Url, String)>);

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

    /// A class for each, so that a picture on several cards is in the file once.
    pub(super) fn styles(&self) -> String {
        let mut styles = String::new();
        for (index, (_, data)) in self.0.iter().enumerate() {
            styles += &format!(".picture-{index} {{ background-image: url({data}); }}\n");
        }
        styles
    }

    fn element(&self, image: &str) -> String {
        match self.0.iter().position(|(known, _)| known.as_str() == image) {
            Some(index) => {
                format!("<div class=\"picture picture-{index}\" role=\"img\" aria-label=\"The card's picture\"></div>")
            }
            None => "<div class=\"picture\">Its picture is not in this report</div>".to_owned(),
        }
    }
}

pub(super) fn render(card: &Card, page: &str, pictures: &Pictures) -> String {
    let (state, picture) = match card.layout {
        Layout::Large => ("a large card", pictures.element(&card.image)),
        Layout::Small => ("a small card", pictures.element(&card.image)),
        Layout::Text => ("a card with no picture", String::new()),
        Layout::None => ("a bare link, with no card", String::new()),
    };
    let url = Url::parse(page).ok();
    let text = if card.layout == Layout::None {
        format!("<u>{}</u>", markup(page))
    } else {
        let host = url.as_ref().and_then(Url::host_str).unwrap_or_default();
        format!(
            "<small>{}</small><b>{}</b><span>{}</span>",
            markup(host),
            markup(&card.title),
            markup(&card.description)
        )
    };
    format!(
        "<figure><div class=\"card {}\">{picture}<div class=\"words\">{text}</div></div><figcaption>On {}, {} is {state}</figcaption></figure>",
        card.layout,
        card.platform,
        markup(url.as_ref().map_or(page, Url::path)),
    )
}

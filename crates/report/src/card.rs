//! What a report keeps of a page's card on one platform.

use urlmeta_model::text::excerpt;
use urlmeta_rules::platforms::Platform;

/// More than a card has room for.
const MAX_TEXT_CHARS: usize = 200;

#[derive(Clone)]
pub struct Card {
    /// Its name.
    pub platform: &'static str,
    pub layout: urlmeta_model::Card,
    pub title: String,
    pub description: String,
    /// Empty where the card has no picture.
    pub image: String,
}

impl Card {
    pub fn new(platform: &Platform, layout: urlmeta_model::Card, title: &str, description: &str, image: &str) -> Self {
        Self {
            platform: platform.name,
            layout,
            title: excerpt(title, MAX_TEXT_CHARS),
            description: excerpt(description, MAX_TEXT_CHARS),
            image: image.to_owned(),
        }
    }
}

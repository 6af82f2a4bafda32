//! What a report keeps of a page's card on one platform.

use urlmeta_model::Page;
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
    pub(crate) fn of(page: &Page, platform: &Platform) -> Option<Self> {
        let verdict = page.platforms.as_ref()?.get(platform.id)?;
        Some(Self {
            platform: platform.name,
            layout: verdict.card,
            title: excerpt(&verdict.title, MAX_TEXT_CHARS),
            description: excerpt(&verdict.description, MAX_TEXT_CHARS),
            image: verdict.image.clone(),
        })
    }
}

//! What each field is called, which tag publishes it, and why it matters.

use urlmeta_model::Importance::{Essential, Optional, Recommended};
use urlmeta_model::{Field, Importance};

pub(super) struct CatalogueEntry {
    pub label: &'static str,
    pub tag: &'static str,
    pub importance: Importance,
    pub hint: &'static str,
}

pub(super) fn entry(field: Field) -> CatalogueEntry {
    let (label, tag, importance, hint) = match field {
        Field::Title => {
            ("Title", "og:title", Essential, "The card's headline. Without one, platforms show a bare link.")
        }
        Field::Description => (
            "Description",
            "og:description",
            Essential,
            "The sentence under the headline that gives a reason to click.",
        ),
        Field::Image => {
            ("Image", "og:image", Essential, "The largest part of the card. 1200 × 630 pixels suits most platforms.")
        }
        Field::ImageAlt => {
            ("Image text", "og:image:alt", Optional, "Describes the picture to people who use a screen reader.")
        }
        Field::SiteName => {
            ("Site name", "og:site_name", Recommended, "Shows your site's name where its bare domain would be.")
        }
        Field::Favicon => {
            ("Favicon", "link rel=\"icon\"", Optional, "Marks the link as yours in chats, tabs and search results.")
        }
        Field::Type => ("Type", "og:type", Recommended, "Says what the page is, such as a website or an article."),
        Field::Author => {
            ("Author", "meta name=\"author\"", Recommended, "Credits the writer on cards that show a byline.")
        }
        Field::PublishedAt => (
            "Publish date",
            "article:published_time",
            Recommended,
            "Tells readers and search engines how recent an article is.",
        ),
        Field::CanonicalUrl => {
            ("Canonical URL", "og:url", Recommended, "Gathers the shares of every variant of the address under one.")
        }
        Field::Locale => {
            ("Locale", "og:locale", Optional, "Names the page's language and region; platforms otherwise assume en_US.")
        }
        Field::ThemeColor => (
            "Theme colour",
            "meta name=\"theme-color\"",
            Optional,
            "Tints the card's edge on Discord and some browsers' toolbars.",
        ),
        Field::Keywords => (
            "Keywords",
            "article:tag",
            Optional,
            "Names the page's topics. Previews do not show them, so they are not scored.",
        ),
    };
    CatalogueEntry { label, tag, importance, hint }
}

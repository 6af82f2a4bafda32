//! The 13 fields: their values, their sources and what each is worth.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::wire_enum;

wire_enum! {
    /// One of the 13 fields of a result.
    Field {
        /// The page's headline.
        Title = "title",
        /// The summary that goes under the headline.
        Description = "description",
        /// The address of the preview image.
        Image = "image",
        /// What the preview image shows, in words.
        ImageAlt = "imageAlt",
        /// The name of the site that the page belongs to.
        SiteName = "siteName",
        /// The address of the site's icon.
        Favicon = "favicon",
        /// The kind of page, such as `article` or `website`.
        Type = "type",
        /// Who wrote the page.
        Author = "author",
        /// When the page was first published.
        PublishedAt = "publishedAt",
        /// The page's preferred address.
        CanonicalUrl = "canonicalUrl",
        /// The page's language, and perhaps its region.
        Locale = "locale",
        /// The accent colour that the page asks for.
        ThemeColor = "themeColor",
        /// The page's topics.
        Keywords = "keywords",
    }
}

wire_enum! {
    /// Where a value came from. `derived` means that the page did not declare it.
    Source {
        /// An Open Graph tag.
        Og = "og",
        /// A Twitter card tag.
        Twitter = "twitter",
        /// A JSON-LD block.
        JsonLd = "jsonld",
        /// Other markup, such as `<title>` or a plain `<meta>`.
        Html = "html",
        /// urlmeta worked it out, as from the page's text or address.
        Derived = "derived",
    }
}

wire_enum! {
    /// How much a field weighs in the score.
    Importance {
        /// Weighs the most: a preview looks broken without it.
        Essential = "essential",
        /// A preview is better with it.
        Recommended = "recommended",
        /// Weighs the least.
        Optional = "optional",
    }
}

/// What a page says about itself. An unknown value is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    /// The page's headline.
    pub title: String,
    /// The summary that goes under the headline.
    pub description: String,
    /// The address of the preview image.
    pub image: String,
    /// What the preview image shows, in words.
    pub image_alt: String,
    /// The name of the site that the page belongs to.
    pub site_name: String,
    /// The address of the site's icon.
    pub favicon: String,
    /// The kind of page, such as `article` or `website`.
    pub r#type: String,
    /// Who wrote the page: names, joined by `, `.
    pub author: String,
    /// When the page was first published, in ISO 8601: a date, or a timestamp with the offset that the page gave.
    pub published_at: String,
    /// The page's preferred address.
    pub canonical_url: String,
    /// The page's language, and perhaps its region.
    pub locale: String,
    /// The accent colour that the page asks for.
    pub theme_color: String,
    /// The page's topics.
    pub keywords: Vec<String>,
}

impl Metadata {
    /// A field as one line of text; keywords are joined by `, `.
    pub fn text(&self, field: Field) -> Cow<'_, str> {
        Cow::Borrowed(match field {
            Field::Title => &self.title,
            Field::Description => &self.description,
            Field::Image => &self.image,
            Field::ImageAlt => &self.image_alt,
            Field::SiteName => &self.site_name,
            Field::Favicon => &self.favicon,
            Field::Type => &self.r#type,
            Field::Author => &self.author,
            Field::PublishedAt => &self.published_at,
            Field::CanonicalUrl => &self.canonical_url,
            Field::Locale => &self.locale,
            Field::ThemeColor => &self.theme_color,
            Field::Keywords => return Cow::Owned(self.keywords.join(", ")),
        })
    }
}

/// The source of each field, or null where it has no value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Sources {
    /// Where the title came from.
    pub title: Option<Source>,
    /// Where the description came from.
    pub description: Option<Source>,
    /// Where the image came from.
    pub image: Option<Source>,
    /// Where the image's description came from.
    pub image_alt: Option<Source>,
    /// Where the site's name came from.
    pub site_name: Option<Source>,
    /// Where the favicon came from.
    pub favicon: Option<Source>,
    /// Where the type came from.
    pub r#type: Option<Source>,
    /// Where the author came from.
    pub author: Option<Source>,
    /// Where the date came from.
    pub published_at: Option<Source>,
    /// Where the canonical address came from.
    pub canonical_url: Option<Source>,
    /// Where the locale came from.
    pub locale: Option<Source>,
    /// Where the theme colour came from.
    pub theme_color: Option<Source>,
    /// Where the keywords came from.
    pub keywords: Option<Source>,
}

impl Sources {
    /// The source of `field`, or `None` where it has no value.
    pub fn get(&self, field: Field) -> Option<Source> {
        match field {
            Field::Title => self.title,
            Field::Description => self.description,
            Field::Image => self.image,
            Field::ImageAlt => self.image_alt,
            Field::SiteName => self.site_name,
            Field::Favicon => self.favicon,
            Field::Type => self.r#type,
            Field::Author => self.author,
            Field::PublishedAt => self.published_at,
            Field::CanonicalUrl => self.canonical_url,
            Field::Locale => self.locale,
            Field::ThemeColor => self.theme_color,
            Field::Keywords => self.keywords,
        }
    }
}

//! The 13 fields: their values, their sources and what each is worth.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::wire_enum;

wire_enum! {
    /// One of the 13 fields of a result.
    Field {
        Title = "title",
        Description = "description",
        Image = "image",
        ImageAlt = "imageAlt",
        SiteName = "siteName",
        Favicon = "favicon",
        Type = "type",
        Author = "author",
        PublishedAt = "publishedAt",
        CanonicalUrl = "canonicalUrl",
        Locale = "locale",
        ThemeColor = "themeColor",
        Keywords = "keywords",
    }
}

wire_enum! {
    /// Where a value came from. `derived` means that the page did not declare it.
    Source {
        Og = "og",
        Twitter = "twitter",
        JsonLd = "jsonld",
        Html = "html",
        Derived = "derived",
    }
}

wire_enum! {
    /// How much a field weighs in the score.
    Importance {
        Essential = "essential",
        Recommended = "recommended",
        Optional = "optional",
    }
}

/// What a page says about itself. An unknown value is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    pub title: String,
    pub description: String,
    pub image: String,
    pub image_alt: String,
    pub site_name: String,
    pub favicon: String,
    pub r#type: String,
    /// Names, joined by `, `.
    pub author: String,
    /// ISO 8601: a date, or a timestamp with the offset that the page gave.
    pub published_at: String,
    pub canonical_url: String,
    pub locale: String,
    pub theme_color: String,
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
    pub title: Option<Source>,
    pub description: Option<Source>,
    pub image: Option<Source>,
    pub image_alt: Option<Source>,
    pub site_name: Option<Source>,
    pub favicon: Option<Source>,
    pub r#type: Option<Source>,
    pub author: Option<Source>,
    pub published_at: Option<Source>,
    pub canonical_url: Option<Source>,
    pub locale: Option<Source>,
    pub theme_color: Option<Source>,
    pub keywords: Option<Source>,
}

impl Sources {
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

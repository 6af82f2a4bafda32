//! The tag for a single field.

use urlmeta_model::text::escape;
use urlmeta_model::{Field, FieldAudit, FieldStatus, Page, Source};

/// Several platforms read only Open Graph, so a value published some other way still needs its tag.
pub fn needs_tag(field: &FieldAudit) -> bool {
    let lacks_open_graph = field.tag.starts_with("og:") && field.source != Some(Source::Og);
    field.status != FieldStatus::Published || lacks_open_graph
}

/// The tag that would publish a field, filled with the page's value or else with an example.
pub fn field_tag(field: &FieldAudit, page: &Page) -> String {
    let known = page.metadata.text(field.key);
    let value = escape(if known.is_empty() { example(field.key, page) } else { &known });
    match field.tag.split_once(' ') {
        Some(("link", _)) => format!("<{} href=\"{value}\">", field.tag),
        Some(_) => format!("<{} content=\"{value}\">", field.tag),
        None => format!("<meta property=\"{}\" content=\"{value}\">", field.tag),
    }
}

fn example(field: Field, page: &Page) -> &str {
    match field {
        Field::CanonicalUrl => &page.final_url,
        Field::Image => "https://example.com/preview.png",
        Field::Type => "website",
        Field::Locale => "en_US",
        Field::ThemeColor => "#336699",
        Field::PublishedAt => "YYYY-MM-DD",
        Field::Title
        | Field::Description
        | Field::ImageAlt
        | Field::SiteName
        | Field::Favicon
        | Field::Author
        | Field::Keywords => "…",
    }
}

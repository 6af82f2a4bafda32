//! Keeps each result small enough that a whole answer fits through Lambda, which carries at most 6 MB.

use urlmeta_model::{Page, UrlResult};

const MAX_RESULT_BYTES: usize = 256 * 1024;
/// What the results of one answer share.
const MAX_ANSWER_BYTES: usize = 20 * MAX_RESULT_BYTES;
/// Shortening stops here. The rest of a result is our own text, and fits the smallest share.
const MIN_PART_BYTES: usize = 64;

/// Halves the largest part until the result fits its share, and names what was cut.
pub(crate) fn fit(result: &mut UrlResult, max_urls: usize) {
    let limit = MAX_RESULT_BYTES.min(MAX_ANSWER_BYTES / max_urls);
    while escaped_size(result) > limit {
        let (parts, truncated) = match result {
            UrlResult::Page(page) => parts_of(page),
            UrlResult::Failure(failure) => (vec![("url", Part::Text(&mut failure.url))], &mut failure.truncated),
        };
        let parts = parts.into_iter().filter(|(_, part)| part.size() > MIN_PART_BYTES);
        let Some((name, part)) = parts.max_by_key(|(_, part)| part.size()) else { return };
        part.shorten();
        if !truncated.iter().any(|known| known == name) {
            truncated.push(name.to_owned());
        }
    }
}

/// Lambda wraps the body in a JSON string, which escapes every quote and backslash once more.
fn escaped_size(result: &UrlResult) -> usize {
    let json = serde_json::to_vec(result).unwrap_or_default();
    json.len() + json.iter().filter(|byte| matches!(byte, b'"' | b'\\')).count()
}

enum Part<'a> {
    Text(&'a mut String),
    /// Half an address would point somewhere else, so it is dropped whole.
    Address(&'a mut String),
    List(&'a mut Vec<String>),
}

impl Part<'_> {
    fn size(&self) -> usize {
        match self {
            Self::Text(text) | Self::Address(text) => text.len(),
            Self::List(items) => items.iter().map(|item| item.len() + 1).sum(),
        }
    }

    fn shorten(self) {
        match self {
            Self::Text(text) => text.truncate(text.floor_char_boundary(text.len() / 2)),
            Self::Address(address) => address.clear(),
            Self::List(items) => items.truncate(items.len() / 2),
        }
    }
}

fn parts_of(page: &mut Page) -> (Vec<(&'static str, Part<'_>)>, &mut Vec<String>) {
    let (fields, audit) = (&mut page.metadata, &mut page.audit);
    let mut parts = vec![
        ("url", Part::Text(&mut page.url)),
        ("finalUrl", Part::Address(&mut page.final_url)),
        ("title", Part::Text(&mut fields.title)),
        ("description", Part::Text(&mut fields.description)),
        ("image", Part::Address(&mut fields.image)),
        ("imageAlt", Part::Text(&mut fields.image_alt)),
        ("siteName", Part::Text(&mut fields.site_name)),
        ("favicon", Part::Address(&mut fields.favicon)),
        ("type", Part::Text(&mut fields.r#type)),
        ("author", Part::Text(&mut fields.author)),
        ("canonicalUrl", Part::Address(&mut fields.canonical_url)),
        ("locale", Part::Text(&mut fields.locale)),
        ("themeColor", Part::Text(&mut fields.theme_color)),
        ("keywords", Part::List(&mut fields.keywords)),
        ("audit.jsonLd", Part::List(&mut audit.json_ld.types)),
        ("audit.jsonLd", Part::List(&mut audit.json_ld.errors)),
    ];
    parts.extend(audit.warnings.iter_mut().map(|warning| ("audit.warnings", Part::Text(&mut warning.message))));
    (parts, &mut page.truncated)
}

//! Names the address or text that each finding is about.

use urlmeta_model::Finding;
use urlmeta_model::text::cut;

use super::reading::{Part, Reader};
use crate::registry::platform::{IMAGE_RELATIVE, TAG_INVALID, TAG_MISSING, TAGS_TOO_LATE};
use crate::registry::{MAX_VALUE_CHARS, Rule, Subject, value_at_fault};

/// Gives each finding the value of its subject, unless it has one of its own.
pub(super) fn fill_in(reader: Reader<'_, '_>, findings: &mut [Finding]) {
    for finding in findings {
        if finding.value.is_empty()
            && let Some(value) = value_of(reader, finding)
        {
            finding.value = value_at_fault(&value);
        }
    }
}

fn value_of(reader: Reader<'_, '_>, finding: &Finding) -> Option<String> {
    let rule = Rule::of_finding(finding)?;
    let is_about = |subject: Subject| finding.subject == subject.as_str();
    if *rule == TAG_MISSING || *rule == TAGS_TOO_LATE {
        return None;
    }
    if is_about(Subject::Image) || is_about(Subject::ImageHeaders) {
        let image = reader.find(Part::Image)?;
        if *rule == IMAGE_RELATIVE {
            return Some(image.written.trim().to_owned());
        }
        return reader.address(&image).map(String::from);
    }
    for part in [Part::Title, Part::Description] {
        if is_about(part.subject()) {
            let words: Vec<&str> = cut(reader.find(part)?.written, 2 * MAX_VALUE_CHARS).split_whitespace().collect();
            return Some(words.join(" "));
        }
    }
    if is_about(Subject::Page) {
        let details = reader.details;
        return Some(details.redirects.first().map_or(&details.response.url, |first| &first.url).clone());
    }
    if *rule == TAG_INVALID {
        let tag = reader.details.tags.iter().rfind(|tag| tag.key.eq_ignore_ascii_case(&finding.subject))?;
        return Some(tag.value.clone());
    }
    None
}

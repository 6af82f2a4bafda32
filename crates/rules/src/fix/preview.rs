//! A page's details as they will be once its snippet is in place.

use urlmeta_model::{Details, Element, KeyAttribute, Tag};

use super::{Fix, Name, Value};

impl Fix {
    /// Guesses are left out, as the snippet has them in comments.
    pub fn apply(&self, details: &Details) -> Details {
        let mut fixed = details.clone();
        fixed.tags.clear();
        fixed.tag_attributes.clear();
        let mut replaced = Vec::new();
        for change in &self.changes {
            if matches!(change.value, Value::Sure(_) | Value::Removed) {
                replaced.extend_from_slice(&change.replaces);
            }
            let Value::Sure(value) = &change.value else { continue };
            let (element, key, attribute) = match change.name {
                Name::Title => (Element::Title, "title", KeyAttribute::Other),
                Name::Canonical => (Element::Link, "canonical", KeyAttribute::Rel),
                Name::Meta(key) if key.starts_with("og:") => (Element::Meta, key, KeyAttribute::Property),
                Name::Meta(key) => (Element::Meta, key, KeyAttribute::Name),
            };
            fixed.tags.push(Tag { element, key: key.into(), value: value.clone(), in_head: true, ..Tag::default() });
            fixed.tag_attributes.push(attribute);
            fixed.particulars.title_outside_head &= change.name != Name::Title;
        }
        for (index, kept) in details.tags.iter().enumerate().filter(|(index, _)| !replaced.contains(index)) {
            fixed.tags.push(kept.clone());
            fixed.tag_attributes.push(details.tag_attributes.get(index).copied().unwrap_or(KeyAttribute::Name));
        }
        fixed
    }
}

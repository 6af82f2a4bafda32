//! A page's details as they would be with another title, description or image.

use urlmeta_model::text::meta_tag;
use urlmeta_model::{Details, Element, Tag};

/// The values that were changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub title: Option<String>,
    pub description: Option<String>,
    pub image: Option<String>,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The page with the tags of [`Self::snippet`] in place of its own, at the top of its head.
    pub fn apply(&self, details: &Details) -> Details {
        let mut edited = details.clone();
        let tags = self.tags(details);
        let is_replaced = |tag: &Tag| {
            let key = tag.key.to_ascii_lowercase();
            // An image's size and other addresses describe the old one.
            tags.iter()
                .any(|(new, _)| key.strip_prefix(new).is_some_and(|rest| rest.is_empty() || rest.starts_with(':')))
        };
        edited.tags.retain(|tag| tag.element != Element::Meta || !is_replaced(tag));
        let new = tags.into_iter().map(|(key, value)| Tag { key, value, in_head: true, ..Tag::default() });
        edited.tags.splice(0..0, new);
        edited
    }

    /// The tags to put in the page's head.
    pub fn snippet(&self, details: &Details) -> String {
        self.tags(details).iter().map(|(key, value)| meta_tag(key, value) + "\n").collect()
    }

    /// The Open Graph tags, and the Twitter ones where the page has some that would win over them.
    fn tags(&self, details: &Details) -> Vec<(String, String)> {
        let mut tags = Vec::new();
        for (part, value) in [("title", &self.title), ("description", &self.description), ("image", &self.image)] {
            let Some(value) = value.as_deref().map(str::trim) else { continue };
            tags.push((format!("og:{part}"), value.to_owned()));
            let probe = details.probes.iter().find(|probe| part == "image" && probe.url == value);
            if let Some((width, height)) = probe.and_then(|probe| probe.width.zip(probe.height)) {
                tags.push(("og:image:width".into(), width.to_string()));
                tags.push(("og:image:height".into(), height.to_string()));
            }
            let twitter = format!("twitter:{part}");
            if details.tags.iter().any(|tag| tag.key.to_ascii_lowercase().starts_with(&twitter)) {
                tags.push((twitter, value.to_owned()));
            }
        }
        tags
    }
}

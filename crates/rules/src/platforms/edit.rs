//! A page's details as they would be with another title, description or image.

use urlmeta_extract::{Declaration, Declarations};
use urlmeta_model::text::meta_tag;
use urlmeta_model::{Details, KeyAttribute, Tag};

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
        let new_tags = self.tags(details);
        let mut edited = details.clone();
        edited.tags.clear();
        edited.tag_attributes.clear();
        for (key, value) in &new_tags {
            edited.tags.push(Tag { key: key.clone(), value: value.clone(), in_head: true, ..Tag::default() });
            edited.tag_attributes.push(if key.starts_with("og:") {
                KeyAttribute::Property
            } else {
                KeyAttribute::Name
            });
        }
        for &declaration in Declarations::of(details).all() {
            if !new_tags.iter().any(|(key, _)| belongs_to(declaration, key)) {
                edited.tags.push(declaration.tag.clone());
                edited.tag_attributes.push(declaration.attribute);
            }
        }
        edited
    }

    /// The tags to put in the page's head.
    pub fn snippet(&self, details: &Details) -> String {
        self.tags(details).iter().map(|(key, value)| meta_tag(key, value) + "\n").collect()
    }

    /// The Open Graph tags, and the Twitter ones where the page has some that would win over them.
    fn tags(&self, details: &Details) -> Vec<(String, String)> {
        let declarations = Declarations::of(details);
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
            if declarations.all().iter().any(|&declaration| belongs_to(declaration, &twitter)) {
                tags.push((twitter, value.to_owned()));
            }
        }
        tags
    }
}

/// Whether a meta has `key`, or describes the tag that has, as `og:image:width` does `og:image`.
fn belongs_to(declaration: Declaration<'_>, key: &str) -> bool {
    declaration.meta_keys().any(|own| {
        let own = own.to_ascii_lowercase();
        own.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
    })
}

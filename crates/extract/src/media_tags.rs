//! Groups each image or video tag with the tags after it that describe it.

use url::Url;

use crate::declarations::{Declaration, Declarations};

/// An image or video tag with the properties that follow it.
#[derive(Default)]
pub(crate) struct TagGroup<'a> {
    tags: Vec<Declaration<'a>>,
    /// The keys of its address tags, usable or not.
    keys: Vec<&'a str>,
    /// The usable ones, each with its key.
    pub addresses: Vec<(&'a str, Url)>,
    properties: Vec<(String, &'a str)>,
}

/// The `og:image:alt` values of the Open Graph image at `url`, and those that belong to no image.
pub(crate) fn og_image_alts<'a>(declarations: &Declarations<'a>, url: Option<&Url>) -> Vec<&'a str> {
    if declarations.metas("og:image:alt").next().is_none() {
        return Vec::new();
    }
    let mut alts = Vec::new();
    for group in groups(declarations, "og:image") {
        if group.keys.is_empty() || url.is_some_and(|url| group.names(url)) {
            alts.extend(group.properties.iter().filter(|(name, _)| name == "alt").map(|(_, alt)| *alt));
        }
    }
    alts
}

/// A property such as `width` that the tags under `root`, such as `og:image`, give the image at `url` and no other.
pub fn image_property<'a>(declarations: &Declarations<'a>, root: &str, url: &Url, name: &str) -> Option<&'a str> {
    groups(declarations, root).iter().find(|group| group.names(url))?.property(name)
}

/// The tags under `root` that name or describe the image at `url`, or any image without a `url`. Those that belong to
/// no usable address count too.
pub fn image_tags<'a>(declarations: &Declarations<'a>, root: &str, url: Option<&Url>) -> Vec<Declaration<'a>> {
    let is_wanted = |group: &TagGroup<'a>| group.addresses.is_empty() || url.is_none_or(|url| group.names(url));
    groups(declarations, root).into_iter().filter(is_wanted).flat_map(|group| group.tags).collect()
}

/// A repeated address tag starts the next group. A property before any address belongs to the first.
pub(crate) fn groups<'a>(declarations: &Declarations<'a>, root: &str) -> Vec<TagGroup<'a>> {
    let mut groups = Vec::new();
    let mut group = TagGroup::default();
    for meta in declarations.all() {
        let is_under_root = |key: &&str| key.get(..root.len()).is_some_and(|start| start.eq_ignore_ascii_case(root));
        let Some(key) = meta.tag.meta_keys().find(is_under_root) else { continue };
        match key[root.len()..].to_ascii_lowercase().as_str() {
            "" | ":url" | ":secure_url" | ":src" => {
                if group.keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                    groups.push(std::mem::take(&mut group));
                }
                group.keys.push(key);
                if let Some(url) = declarations.address(&meta.tag.value) {
                    group.addresses.push((key, url));
                }
            }
            rest => group.properties.push((rest.trim_start_matches(':').to_owned(), &meta.tag.value)),
        }
        group.tags.push(meta);
    }
    groups.push(group);
    groups
}

impl<'a> TagGroup<'a> {
    pub fn names(&self, url: &Url) -> bool {
        self.addresses.iter().any(|(_, address)| address == url)
    }

    pub fn property(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| *value)
    }
}

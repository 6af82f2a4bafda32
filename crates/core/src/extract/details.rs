//! Builds the lists of `details` from the inventory.

use urlmeta_model::text::cut;
use urlmeta_model::{Details, Element, Image, Link, Source};

use super::fields::Fields;
use super::jsonld::Blocks;
use super::scan::{Entry, Inventory};

const MAX_LINKS: usize = 20;
const MAX_ALT_CHARS: usize = 1000;
const FEED_TYPES: [&str; 3] = ["application/rss+xml", "application/atom+xml", "application/feed+json"];
const OEMBED_TYPES: [&str; 4] =
    ["application/json+oembed", "text/json+oembed", "text/xml+oembed", "application/xml+oembed"];

/// What a page shows beyond its fields.
pub(crate) struct Listing {
    pub details: Details,
    pub oembed_url: Option<String>,
    /// Where its anchors lead.
    pub links: Vec<String>,
    /// The names of the lists that reached a limit.
    pub truncated: Vec<&'static str>,
}

/// An image or video tag with the properties that follow it.
#[derive(Default)]
struct Group<'a> {
    addresses: Vec<(&'a str, String)>,
    properties: Vec<(String, &'a str)>,
}

pub(super) fn list(inventory: &Inventory, fields: &Fields<'_>, blocks: &Blocks, texts: &[String]) -> Listing {
    let links = || inventory.entries.iter().filter(|entry| entry.tag.element == Element::Link);
    let link = |entry: &Entry| {
        let (key, r#type, sizes, title) =
            (entry.tag.key.clone(), entry.kind.clone(), entry.sizes.clone(), entry.title.clone());
        Some(Link { url: fields.address(&entry.tag.value)?, key, r#type, sizes, title })
    };
    let is_icon = |entry: &&Entry| {
        entry
            .tag
            .key
            .to_ascii_lowercase()
            .split(' ')
            .any(|word| word.trim_end_matches("-precomposed").ends_with("icon"))
    };
    let mut truncated = Vec::from_iter(inventory.is_cut.then_some("details.tags"));
    let mut details = Details::default();
    details.response.base_url = fields.base().to_string();
    details.icons = links().filter(is_icon).filter_map(link).collect();
    details.feeds = links().filter(|entry| FEED_TYPES.contains(&entry.kind.as_str())).filter_map(link).collect();
    details.videos = videos(inventory, fields);
    for (name, list) in [
        ("details.icons", &mut details.icons),
        ("details.feeds", &mut details.feeds),
        ("details.videos", &mut details.videos),
    ] {
        truncated.extend((list.len() > MAX_LINKS).then_some(name));
        list.truncate(MAX_LINKS);
    }
    details.images = images(inventory, fields, &mut truncated);

    let (shown, is_cut) = blocks.shown(texts);
    truncated.extend(is_cut.then_some("details.jsonLd"));
    let scripts = shown.iter().filter_map(|(index, _)| inventory.scripts.get(*index));
    details.tags = inventory.entries.iter().map(|entry| &entry.tag).chain(scripts).cloned().collect();
    details.tags.sort_by_key(|tag| tag.offset);
    details.json_ld = shown.into_iter().map(|(_, value)| value).collect();

    let oembed =
        |kind: &&str| links().filter(|entry| entry.kind == *kind).find_map(|entry| fields.address(&entry.tag.value));
    Listing {
        details,
        oembed_url: OEMBED_TYPES.iter().find_map(oembed),
        links: inventory.anchors.iter().filter_map(|href| fields.address(href)).collect(),
        truncated,
    }
}

fn images(inventory: &Inventory, fields: &Fields<'_>, truncated: &mut Vec<&'static str>) -> Vec<Image> {
    let groups: Vec<Group<'_>> =
        ["og:image", "twitter:image"].iter().flat_map(|root| groups(inventory, fields, root)).collect();
    let mut images: Vec<Image> = Vec::new();
    for (url, source) in fields.images() {
        // Each kind of tag has its own allowance, because platforms differ in which they read.
        if images.iter().filter(|image| image.sources.contains(&source)).count() == MAX_LINKS {
            truncated.extend((!truncated.contains(&"details.images")).then_some("details.images"));
        } else if let Some(known) = images.iter_mut().find(|image| image.url == url) {
            known.sources.extend((!known.sources.contains(&source)).then_some(source));
        } else {
            let property =
                |name| groups.iter().filter(|group| group.names(&url)).find_map(|group| group.property(name));
            let pixels = |name| property(name)?.trim_end_matches("px").parse().ok();
            let caption = || fields.caption(&url).filter(|_| source == Source::JsonLd);
            let alt = property("alt").map(str::to_owned).or_else(caption).unwrap_or_default();
            let (alt, width, height) = (cut(&alt, MAX_ALT_CHARS).to_owned(), pixels("width"), pixels("height"));
            images.push(Image { url, alt, width, height, sources: vec![source] });
        }
    }
    images
}

fn videos(inventory: &Inventory, fields: &Fields<'_>) -> Vec<Link> {
    let mut videos: Vec<Link> = Vec::new();
    for group in ["og:video", "twitter:player"].iter().flat_map(|root| groups(inventory, fields, root)) {
        let Some((key, url)) = group.addresses.first().filter(|(_, url)| videos.iter().all(|known| known.url != *url))
        else {
            continue;
        };
        let size = group.property("width").zip(group.property("height"));
        let sizes = size.map(|(width, height)| format!("{}x{}", cut(width, 10), cut(height, 10))).unwrap_or_default();
        let r#type = cut(group.property("type").unwrap_or_default(), 100).to_owned();
        videos.push(Link { url: url.clone(), key: (*key).to_owned(), r#type, sizes, title: String::new() });
    }
    videos
}

/// A repeated address tag starts the next group. A property before any address belongs to the first.
fn groups<'a>(inventory: &'a Inventory, fields: &Fields<'_>, root: &str) -> Vec<Group<'a>> {
    let (mut groups, mut group) = (Vec::new(), Group::default());
    for tag in inventory.entries.iter().map(|entry| &entry.tag).filter(|tag| tag.element == Element::Meta) {
        match tag.key.to_ascii_lowercase().strip_prefix(root) {
            Some("" | ":url" | ":secure_url" | ":src") => {
                if group.addresses.iter().any(|(key, _)| key.eq_ignore_ascii_case(&tag.key)) {
                    groups.push(std::mem::take(&mut group));
                }
                group.addresses.extend(fields.address(&tag.value).map(|url| (tag.key.as_str(), url)));
            }
            Some(rest) => group.properties.push((rest.trim_start_matches(':').to_owned(), &tag.value)),
            None => {}
        }
    }
    groups.push(group);
    groups
}

impl<'a> Group<'a> {
    fn names(&self, url: &str) -> bool {
        self.addresses.iter().any(|(_, address)| address == url)
    }

    fn property(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| *value)
    }
}

//! Lists a page's images, icons, videos and feeds, and finds its oEmbed link.

use url::Url;
use urlmeta_model::text::cut;
use urlmeta_model::{Element, Image, Link, Source};

use crate::fields::Fields;
use crate::tag::LinkAttributes;
use crate::{Declaration, Declarations};

/// Of one list, or of the images from one kind of tag. A long `<base>` would otherwise multiply the addresses.
const MAX_ENTRIES: usize = 20;
const MAX_ADDRESS_BYTES: usize = 32 * 1024;
const MAX_ALT_CHARS: usize = 1000;
const FEED_TYPES: [&str; 3] = ["application/rss+xml", "application/atom+xml", "application/feed+json"];
const OEMBED_TYPES: [&str; 4] =
    ["application/json+oembed", "text/json+oembed", "text/xml+oembed", "application/xml+oembed"];

#[derive(Default)]
pub(crate) struct Lists {
    pub images: Vec<Image>,
    pub icons: Vec<Link>,
    pub videos: Vec<Link>,
    pub feeds: Vec<Link>,
    pub oembed: Option<Link>,
    /// The names of the lists that reached a limit.
    pub truncated: Vec<&'static str>,
}

/// An image or video tag with the properties that follow it.
#[derive(Default)]
struct Group<'a> {
    tags: Vec<Declaration<'a>>,
    /// The keys of its address tags, usable or not.
    keys: Vec<&'a str>,
    /// The usable ones, each with its key.
    addresses: Vec<(&'a str, Url)>,
    properties: Vec<(String, &'a str)>,
}

pub(crate) fn list(declarations: &Declarations<'_>, fields: &Fields<'_>) -> Lists {
    let links = || declarations.elements(Element::Link);
    let shown = |link: Declaration<'_>| {
        let url = declarations.address(&link.tag.value)?.into();
        let LinkAttributes { media_type, sizes, title } = link.tag.link.clone();
        Some(Link { url, key: link.tag.key.clone(), r#type: media_type, sizes, title })
    };
    let mut lists = Lists::default();
    lists.icons = lists.bounded("details.icons", links().filter(is_icon).filter_map(shown));
    let feeds = links().filter(|link| FEED_TYPES.contains(&link.tag.link.media_type.as_str()));
    lists.feeds = lists.bounded("details.feeds", feeds.filter_map(shown));
    lists.videos = lists.bounded("details.videos", videos(declarations).into_iter());
    lists.add_images(declarations, fields);
    lists.oembed = OEMBED_TYPES
        .iter()
        .find_map(|wanted| links().filter(|link| link.tag.link.media_type == *wanted).find_map(shown));
    lists
}

impl Lists {
    fn bounded(&mut self, name: &'static str, links: impl Iterator<Item = Link>) -> Vec<Link> {
        let mut kept: Vec<Link> = Vec::new();
        for link in links {
            if is_full(kept.iter().map(|link| &link.url)) {
                self.truncated.push(name);
                break;
            }
            kept.push(link);
        }
        kept
    }

    fn add_images(&mut self, declarations: &Declarations<'_>, fields: &Fields<'_>) {
        let mut all_groups = groups(declarations, "og:image");
        all_groups.extend(groups(declarations, "twitter:image"));
        let mut is_cut = false;
        for (written, source) in fields.images() {
            // Each kind of tag has its own limit, because platforms differ in which they read.
            if is_full(self.images.iter().filter(|image| image.sources.contains(&source)).map(|image| &image.url)) {
                is_cut = true;
                continue;
            }
            let Some(url) = declarations.address(&written) else { continue };
            match self.images.iter_mut().find(|image| image.url == url.as_str()) {
                Some(known) if known.sources.contains(&source) => {}
                Some(known) => known.sources.push(source),
                None => self.images.push(image(url, source, &all_groups, fields)),
            }
        }
        if is_cut {
            self.truncated.push("details.images");
        }
    }
}

fn is_full<'a>(addresses: impl Iterator<Item = &'a String>) -> bool {
    let lengths: Vec<usize> = addresses.map(String::len).collect();
    lengths.len() == MAX_ENTRIES || lengths.iter().sum::<usize>() >= MAX_ADDRESS_BYTES
}

fn is_icon(link: &Declaration<'_>) -> bool {
    let rel = link.tag.key.to_ascii_lowercase();
    rel.split(' ').any(|word| word.trim_end_matches("-precomposed").ends_with("icon"))
}

fn image(url: Url, source: Source, groups: &[Group<'_>], fields: &Fields<'_>) -> Image {
    let property = |name| groups.iter().filter(|group| group.names(&url)).find_map(|group| group.property(name));
    let pixels = |name| property(name)?.trim_end_matches("px").parse().ok();
    let alt = match property("alt") {
        Some(alt) => alt.to_owned(),
        None if source == Source::JsonLd => fields.captions(&url).next().unwrap_or_default(),
        None => String::new(),
    };
    Image {
        alt: cut(&alt, MAX_ALT_CHARS).to_owned(),
        width: pixels("width"),
        height: pixels("height"),
        sources: vec![source],
        url: url.into(),
    }
}

fn videos(declarations: &Declarations<'_>) -> Vec<Link> {
    let mut videos: Vec<Link> = Vec::new();
    for group in ["og:video", "twitter:player"].iter().flat_map(|root| groups(declarations, root)) {
        let Some((key, url)) = group.addresses.first() else { continue };
        if videos.iter().any(|known| known.url == url.as_str()) {
            continue;
        }
        let size = group.property("width").zip(group.property("height"));
        videos.push(Link {
            url: url.to_string(),
            key: (*key).to_owned(),
            r#type: cut(group.property("type").unwrap_or_default(), 100).to_owned(),
            sizes: size.map(|(width, height)| format!("{}x{}", cut(width, 10), cut(height, 10))).unwrap_or_default(),
            title: String::new(),
        });
    }
    videos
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
    let is_wanted = |group: &Group<'a>| group.addresses.is_empty() || url.is_none_or(|url| group.names(url));
    groups(declarations, root).into_iter().filter(is_wanted).flat_map(|group| group.tags).collect()
}

/// A repeated address tag starts the next group. A property before any address belongs to the first.
fn groups<'a>(declarations: &Declarations<'a>, root: &str) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut group = Group::default();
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

impl<'a> Group<'a> {
    fn names(&self, url: &Url) -> bool {
        self.addresses.iter().any(|(_, address)| address == url)
    }

    fn property(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| *value)
    }
}

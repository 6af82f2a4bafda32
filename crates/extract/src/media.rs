//! Lists a page's images, icons, videos and feeds, and finds its oEmbed link.

use url::Url;
use urlmeta_model::text::cut;
use urlmeta_model::{Element, Image, Link, Source};

use crate::declarations::{Declaration, Declarations};
use crate::fields::Fields;
use crate::media_tags::{TagGroup, groups};
use crate::tag::LinkAttributes;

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

fn image(url: Url, source: Source, groups: &[TagGroup<'_>], fields: &Fields<'_>) -> Image {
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

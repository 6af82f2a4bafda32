//! The to-do list and the preview score, on pages that are put together here.

mod frameworks;
mod items;
mod properties;

use urlmeta_model::{Include, Page, Probe, Todo};
use urlmeta_rules::{Evidence, ImageCheck, Resource, RobotsCheck, platforms};

use crate::{document, options, result, served};

const ADDRESS: &str = "https://example.com/notes/";
const IMAGE: &str = "https://example.com/a.png";
const TWITTER_IMAGE: &str = "https://example.com/b.png";

#[derive(Clone, Debug)]
struct Picture {
    loads: bool,
    format: String,
    width: u32,
    height: u32,
    bytes: u64,
}

impl Picture {
    fn sound() -> Self {
        Self { loads: true, format: "PNG".into(), width: 1200, height: 630, bytes: 50_000 }
    }

    fn check(&self, url: &str) -> ImageCheck {
        let mut check = ImageCheck { probe: Probe { url: url.into(), ..Probe::default() }, ..ImageCheck::default() };
        if !self.loads {
            check.probe.error = Some("Its address answers 404.".into());
            return check;
        }
        check.bytes = Some(self.bytes);
        check.probe.at_least_bytes = self.bytes;
        check.probe.content_type = Some(format!("image/{}", self.format.to_lowercase()));
        check.probe.format = Some(self.format.clone());
        check.probe.width = Some(self.width);
        check.probe.height = Some(self.height);
        check
    }
}

/// A page and its site. Empty text is a tag that is left out.
#[derive(Clone, Debug)]
struct Sample {
    title: String,
    description: String,
    has_url: bool,
    twitter_card: String,
    image: Option<Picture>,
    twitter_image: Option<Picture>,
    declares_size: bool,
    is_image_relative: bool,
    is_noindex: bool,
    /// The bytes of style that come before the tags.
    padding: usize,
    /// The names that robots.txt keeps from the page.
    blocked: Vec<&'static str>,
}

impl Sample {
    fn sound() -> Self {
        Self {
            title: "Harbour notes".into(),
            description: "Tides and moorings.".into(),
            has_url: true,
            twitter_card: "summary_large_image".into(),
            image: Some(Picture::sound()),
            twitter_image: None,
            declares_size: true,
            is_image_relative: false,
            is_noindex: false,
            padding: 0,
            blocked: Vec::new(),
        }
    }

    fn html(&self) -> String {
        let mut html = format!("<html><head><meta charset=utf-8><style>{}</style>", " ".repeat(self.padding));
        if !self.title.is_empty() {
            html += &format!("<title>{}</title>", self.title);
        }
        let mut meta = |key: &str, value: &str| {
            if !value.is_empty() {
                html += &urlmeta_model::text::meta_tag(key, value);
            }
        };
        meta("og:title", &self.title);
        meta("og:description", &self.description);
        meta("description", &self.description);
        meta("twitter:card", &self.twitter_card);
        if self.has_url {
            meta("og:url", ADDRESS);
        }
        if let Some(image) = &self.image {
            meta("og:image", if self.is_image_relative { "/a.png" } else { IMAGE });
            if self.declares_size {
                meta("og:image:width", &image.width.to_string());
                meta("og:image:height", &image.height.to_string());
            }
        }
        if self.twitter_image.is_some() {
            meta("twitter:image", TWITTER_IMAGE);
        }
        if self.is_noindex {
            meta("robots", "noindex");
        }
        html + "</head><body></body></html>"
    }

    fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::default();
        evidence.images.extend(self.image.as_ref().map(|image| image.check(IMAGE)));
        evidence.images.extend(self.twitter_image.as_ref().map(|image| image.check(TWITTER_IMAGE)));
        let block = |token: &&str| ((*token).to_owned(), "has the rule \"Disallow: /\"".to_owned());
        let blocks = Some(self.blocked.iter().map(block).collect());
        evidence.robots.push(RobotsCheck { resource: Resource::Page, url: ADDRESS.parse().unwrap(), blocks });
        evidence
    }

    fn page_on(&self, ids: &[&str]) -> Page {
        let options = options(&[Include::Platforms, Include::Todo], ids);
        result(document(ADDRESS, self.html(), served()), self.evidence(), &options)
    }

    fn page(&self) -> Page {
        self.page_on(&[])
    }

    fn todo(&self) -> Todo {
        self.page().todo.unwrap()
    }
}

fn report(html: &str, evidence: Evidence, include: &[Include]) -> Page {
    result(document(ADDRESS, html, served()), evidence, &options(include, &[]))
}

fn robots_tokens() -> Vec<&'static str> {
    platforms::DEFAULT.iter().filter_map(|platform| Some(platform.crawler.robots_token?.0)).collect()
}

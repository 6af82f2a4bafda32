//! The platforms' rules, on pages that are put together here.

mod agreement;
mod discord;
mod diversions;
mod files;
mod limits;
mod mastodon;
mod opt_in;
mod orders;
mod others;

use serde_json::Value;
use urlmeta_extract::Tag;
use urlmeta_model::{Element, Image, Include, KeyAttribute, Probe, Verdict};
use urlmeta_rules::{Delivery, Evidence, ImageCheck, LinkedFile, analyse_unread, wire};

use crate::{document, options, result};

const IMAGE: &str = "https://example.com/a.png";

/// Metas, from `key=content; key=content`.
fn metas(list: &str) -> String {
    let pairs = list.split("; ").filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, content)| format!("<meta property=\"{key}\" content=\"{content}\">")).collect()
}

fn json_ld(block: &str) -> String {
    format!("<script type=\"application/ld+json\">{block}</script>")
}

/// A page whose tags can be changed one by one.
#[derive(Clone)]
struct Sample {
    url: String,
    html: String,
    delivery: Delivery,
    tags: Vec<Tag>,
    json_ld: Vec<Value>,
    images: Vec<Image>,
    probes: Vec<Probe>,
    oembed: Option<Value>,
}

impl Sample {
    /// With an image that loads, but no tag that names it.
    fn with_tags(tags: &[(&str, &str)]) -> Self {
        tags.iter().fold(Self::served("", crate::served()), |sample, (key, value)| sample.plus(key, value))
    }

    /// The same, but read from a page.
    fn read(html: &str) -> Self {
        Self::served(html, Delivery::default())
    }

    fn served(html: &str, delivery: Delivery) -> Self {
        let url = "https://example.com/notes/";
        let content = document(url, html, Delivery::default()).content;
        let probe = Probe {
            url: IMAGE.into(),
            format: Some("PNG".into()),
            content_type: Some("image/png".into()),
            width: Some(1200),
            height: Some(630),
            ..Probe::default()
        };
        Self {
            url: url.into(),
            html: html.into(),
            delivery: Delivery { status: 200, ..delivery },
            tags: content.tags,
            json_ld: content.json_ld_blocks,
            images: content.images,
            probes: vec![probe],
            oembed: None,
        }
    }

    fn with_oembed(self, document: Value) -> Self {
        self.changed(|sample| sample.oembed = Some(document))
    }

    fn complete() -> Self {
        Self::with_tags(&[
            ("title", "Plain"),
            ("description", "Plain text"),
            ("og:title", "Harbour notes"),
            ("og:description", "Tides"),
            ("og:url", "https://example.com/notes/"),
            ("og:image", IMAGE),
            ("og:image:width", "1200"),
            ("og:image:height", "630"),
            ("twitter:card", "summary_large_image"),
        ])
    }

    fn plus(mut self, key: &str, value: &str) -> Self {
        let element = match key {
            "title" => Element::Title,
            "application/ld+json" => Element::Script,
            _ => Element::Meta,
        };
        if element == Element::Script {
            self.json_ld.push(serde_json::from_str(value).unwrap());
        }
        let attribute = if key.starts_with("og:") { KeyAttribute::Property } else { KeyAttribute::Name };
        self.tags.push(Tag::new(element, attribute, key, value.into()));
        self
    }

    fn without(mut self, key: &str) -> Self {
        self.tags.retain(|tag| tag.key != key);
        self
    }

    fn with(self, key: &str, value: &str) -> Self {
        self.without(key).plus(key, value)
    }

    fn changed(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn on(&self, id: &str) -> Verdict {
        let sample = self.clone();
        let mut document = document(&sample.url, &sample.html, sample.delivery);
        document.content.tags = sample.tags;
        document.content.json_ld_blocks = sample.json_ld;
        document.content.images = sample.images;
        let images = sample.probes.into_iter().map(|probe| ImageCheck { probe, ..ImageCheck::default() }).collect();
        let evidence = Evidence { images, oembed: sample.oembed, ..Evidence::default() };
        result(document, evidence, &options(&[], &[id])).platforms.unwrap().remove(id).unwrap()
    }
}

fn verdict_on_file(id: &str, url: &str, media_type: &str) -> Verdict {
    let url: url::Url = url.parse().unwrap();
    let file = LinkedFile { shared: url.clone(), url, media_type: Some(media_type.into()) };
    let diagnosis = analyse_unread(Some(&file), &[], &options(&[Include::Platforms], &[id])).unwrap();
    wire::verdicts(&diagnosis).remove(id).unwrap()
}

/// `card, level rule, …`.
fn outline(verdict: &Verdict) -> String {
    verdict
        .findings
        .iter()
        .fold(verdict.card.to_string(), |text, found| format!("{text}, {} {}", found.level, found.rule))
}

#[test]
fn the_csv_has_a_column_for_every_default_platform() {
    let mut header = Vec::new();
    urlmeta_model::csv::Writer::new(&mut header).unwrap();
    let header = String::from_utf8(header).unwrap();
    let (_, columns) = header.trim_end().split_once("errorMessage,").unwrap();
    let ids: Vec<&str> = urlmeta_rules::platforms::DEFAULT.iter().map(|platform| platform.id).collect();
    assert_eq!(columns, ids.join(",") + ",previewScore", "update PLATFORM_IDS in crates/model/src/csv.rs");
}

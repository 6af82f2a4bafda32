//! The platforms' rules, on details that are put together here.

mod agreement;
mod discord;
mod diversions;
mod files;
mod limits;
mod mastodon;
mod opt_in;
mod orders;
mod others;

use urlmeta_extract::{Depth, Html};
use urlmeta_model::{Details, Element, Probe, Tag, Verdict};
use urlmeta_rules::platforms::{by_id, judge};
use urlmeta_rules::{Delivery, Document};

const IMAGE: &str = "https://example.com/a.png";

fn document(url: &str, html: &str, delivery: Delivery) -> Document {
    let page = Html { body: html.as_bytes(), url: &url.parse().unwrap(), charset: None, is_xml: false };
    Document::new(urlmeta_extract::read(page, Depth::Details), Delivery { status: 200, ..delivery })
}

/// Metas, from `key=content; key=content`.
fn metas(list: &str) -> String {
    let pairs = list.split("; ").filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, content)| format!("<meta property=\"{key}\" content=\"{content}\">")).collect()
}

fn json_ld(block: &str) -> String {
    format!("<script type=\"application/ld+json\">{block}</script>")
}

#[derive(Clone)]
struct Sample(Details);

impl Sample {
    /// With an image that loads, but no tag that names it.
    fn of(tags: &[(&str, &str)]) -> Self {
        let mut details = Details::default();
        details.response.url = "https://example.com/notes/".into();
        details.response.base_url = details.response.url.clone();
        details.response.status = 200;
        details.response.content_type = "text/html".into();
        details.probes.push(Probe {
            url: IMAGE.into(),
            format: Some("PNG".into()),
            content_type: Some("image/png".into()),
            width: Some(1200),
            height: Some(630),
            ..Probe::default()
        });
        tags.iter().fold(Self(details), |sample, (key, value)| sample.plus(key, value))
    }

    /// The same, but read from a page.
    fn read(html: &str) -> Self {
        Self::served(html, Delivery::default())
    }

    fn served(html: &str, delivery: Delivery) -> Self {
        let blank = Self::of(&[]).0;
        let mut details = document(&blank.response.url, html, delivery).details;
        details.probes = blank.probes;
        Self(details)
    }

    fn with_oembed(self, document: serde_json::Value) -> Self {
        self.changed(|details| details.oembed = Some(document))
    }

    fn complete() -> Self {
        Self::of(&[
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
            self.0.json_ld.push(serde_json::from_str(value).unwrap());
        }
        self.0.tags.push(Tag { element, key: key.into(), value: value.into(), in_head: true, ..Tag::default() });
        self
    }

    fn without(mut self, key: &str) -> Self {
        self.0.tags.retain(|tag| tag.key != key);
        self
    }

    fn with(self, key: &str, value: &str) -> Self {
        self.without(key).plus(key, value)
    }

    fn changed(mut self, change: impl FnOnce(&mut Details)) -> Self {
        change(&mut self.0);
        self
    }

    fn on(&self, id: &str) -> Verdict {
        judge(by_id(id).unwrap(), Some(&self.0), &[])
    }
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
    assert_eq!(columns, ids.join(","), "update PLATFORM_IDS in crates/model/src/csv.rs");
}

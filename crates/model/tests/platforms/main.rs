//! The platforms' rules, on details that are put together here.

mod limits;
mod manual;
mod orders;

use urlmeta_model::platforms::{by_id, judge};
use urlmeta_model::{Details, Element, Probe, Tag, Verdict};

const IMAGE: &str = "https://example.com/a.png";

#[derive(Clone)]
struct Sample(Details);

impl Sample {
    /// With an image that loads, but no tag that names it.
    fn of(tags: &[(&str, &str)]) -> Self {
        let mut details = Details::default();
        details.response.url = "https://example.com/notes/".into();
        details.response.base_url = details.response.url.clone();
        (details.response.status, details.response.content_type) = (200, "text/html".into());
        let (format, content_type) = (Some("PNG".into()), Some("image/png".into()));
        let (width, height) = (Some(1200), Some(630));
        details.probes.push(Probe { url: IMAGE.into(), format, content_type, width, height, ..Probe::default() });
        tags.iter().fold(Self(details), |sample, (key, value)| sample.plus(key, value))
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
        self.0.json_ld.extend(serde_json::from_str(value).ok().filter(|_| element == Element::Script));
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

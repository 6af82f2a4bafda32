//! The values that a card is made from, as the page wrote them. Rules look for faults in these.

use serde::{Deserialize, Serialize};
use urlmeta_model::text::cut;
use urlmeta_model::{Element, Metadata, Source, Sources};

use crate::declarations::Declarations;
use crate::tag::Tag;
use crate::{cut_value, text};

/// More than any platform shows.
const MAX_CHARS: usize = 1000;
/// A longer tag is not searched for text that its value lost.
const MAX_SOURCE_BYTES: usize = 16 * 1024;
const METAS: [(&str, ValueKind); 16] = [
    ("og:title", ValueKind::Text),
    ("og:description", ValueKind::Text),
    ("og:image", ValueKind::Image),
    ("og:image:url", ValueKind::Image),
    ("og:image:secure_url", ValueKind::Image),
    ("og:url", ValueKind::PageAddress),
    ("og:site_name", ValueKind::Text),
    ("twitter:title", ValueKind::Text),
    ("twitter:description", ValueKind::Text),
    ("twitter:image", ValueKind::Image),
    ("twitter:image:src", ValueKind::Image),
    ("description", ValueKind::Text),
    ("og:image:alt", ValueKind::Text),
    ("twitter:image:alt", ValueKind::Text),
    ("author", ValueKind::Text),
    ("article:author", ValueKind::Text),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueKind {
    Text,
    Image,
    PageAddress,
}

/// The first value that a page gives for one tag.
#[derive(Debug, Serialize, Deserialize)]
pub struct CardValue {
    /// What a message calls the tag.
    pub tag: String,
    pub kind: ValueKind,
    /// On one line.
    pub value: String,
    /// Of a text, with the control characters and no-break spaces that a wrong charset leaves.
    pub uncleaned: String,
    /// What was meant to be in the value, but stands after its end.
    pub lost: Option<String>,
    /// The value with what it lost, where the tag shows where that ends.
    pub intended: Option<String>,
}

impl CardValue {
    fn new(tag: &'static str, kind: ValueKind, value: &str) -> Self {
        let value = if kind == ValueKind::Text { cut(value, MAX_CHARS) } else { value };
        Self {
            tag: tag.to_owned(),
            kind,
            value: value.to_owned(),
            uncleaned: String::new(),
            lost: None,
            intended: None,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.value.len() + self.uncleaned.len() + self.lost.iter().chain(&self.intended).map(String::len).sum::<usize>()
    }
}

/// `sources` has the markup of each declaration.
pub(crate) fn in_tags(declarations: &Declarations<'_>, sources: &[&str]) -> Vec<CardValue> {
    let mut values = Vec::new();
    for (key, kind) in METAS {
        // A quotation mark at its very start leaves a value empty.
        let mut metas = declarations.metas(key).take(2).map(|meta| in_meta(key, kind, meta.tag, sources[meta.index]));
        values.extend(metas.find(|meta| !meta.value.is_empty() || meta.lost.is_some()));
    }
    if let Some(title) = declarations.elements(Element::Title).find(|title| !title.tag.value.is_empty()) {
        let mut value = CardValue::new("<title>", ValueKind::Text, &title.tag.value);
        value.uncleaned = cut(sources[title.index], MAX_CHARS).to_owned();
        values.push(value);
    }
    if let Some(link) = declarations.links("canonical").find(|link| !link.tag.value.is_empty()) {
        values.push(CardValue::new("the canonical link", ValueKind::PageAddress, &link.tag.value));
    }
    values
}

/// The parts of the card that only JSON-LD gives.
pub(crate) fn in_json_ld(metadata: &Metadata, sources: &Sources) -> Vec<CardValue> {
    let parts = [
        ("the title in JSON-LD", ValueKind::Text, &metadata.title, sources.title),
        ("the description in JSON-LD", ValueKind::Text, &metadata.description, sources.description),
        ("the image in JSON-LD", ValueKind::Image, &metadata.image, sources.image),
    ];
    let mut values = Vec::new();
    for (name, kind, text, source) in parts {
        if source == Some(Source::JsonLd) {
            let mut value = CardValue::new(name, kind, text);
            value.uncleaned = cut(text, MAX_CHARS).to_owned();
            values.push(value);
        }
    }
    values
}

fn in_meta(key: &'static str, kind: ValueKind, meta: &Tag, source: &str) -> CardValue {
    let mut value = CardValue::new(key, kind, &meta.value);
    if kind == ValueKind::Text {
        value.uncleaned = cut(meta.uncleaned.as_ref().unwrap_or(&meta.value), MAX_CHARS).to_owned();
    }
    if source.len() <= MAX_SOURCE_BYTES
        && let Some(place) = &meta.value_range
        && let Some(lost) = cut_value::lost_text(source, place.clone())
    {
        value.lost = Some(cut(lost, MAX_CHARS).to_owned());
        let intended = cut_value::whole_value(source, place.clone(), lost).filter(|_| kind == ValueKind::Text);
        value.intended = intended.map(|written| text::one_line(&text::decode_entities(written)));
    }
    value
}

//! Parses one JSON-LD block into a tree of bounded size.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;
use urlmeta_model::text::cut;

/// The properties that are read. The others are checked for syntax and dropped.
const PROPERTIES: [&str; 23] = [
    "@graph",
    "@id",
    "@type",
    "@value",
    "@list",
    "headline",
    "name",
    "givenName",
    "familyName",
    "description",
    "image",
    "thumbnailUrl",
    "url",
    "contentUrl",
    "caption",
    "author",
    "creator",
    "publisher",
    "datePublished",
    "keywords",
    "mainEntity",
    "mainEntityOfPage",
    "isPartOf",
];
/// These are kept only for a link's card.
const OFFER_PROPERTIES: [&str; 6] =
    ["offers", "hasVariant", "price", "lowPrice", "priceCurrency", "priceSpecification"];
const MAX_LIST_ITEMS: usize = 1000;
const MAX_STRING_CHARS: usize = 16 * 1024;

/// Kept from all the blocks of a page together. An object takes twenty times the memory of any other value.
const MAX_VALUES: usize = 20_000;
const MAX_OBJECTS: usize = 4000;

/// How much of a page's JSON-LD has been kept.
#[derive(Clone, Default)]
pub(super) struct Allowance {
    values: Cell<usize>,
    objects: Cell<usize>,
    keeps_offers: bool,
}

impl Allowance {
    pub fn new(keeps_offers: bool) -> Self {
        Self { keeps_offers, ..Self::default() }
    }

    fn keeps(&self, property: &str) -> bool {
        PROPERTIES.contains(&property) || self.keeps_offers && OFFER_PROPERTIES.contains(&property)
    }
}

/// Keeps as many values as `room` allows. The error completes the sentence "Block 2 …".
pub(super) fn block(text: &str, room: &Allowance) -> Result<Option<Value>, String> {
    let json = unwrap(text);
    if json.is_empty() {
        return Ok(None);
    }
    let before = room.clone();
    let repaired = |error: serde_json::Error| {
        room.values.set(before.values.get());
        room.objects.set(before.objects.get());
        parse(&repair(json), room).map_err(|later| describe(json, &error, &later))
    };
    match parse(json, room).or_else(repaired)? {
        value @ (Value::Object(_) | Value::Array(_)) => Ok(Some(value)),
        _ => Err("is neither a JSON object nor a list of them".to_owned()),
    }
}

/// A block with all its properties.
pub(super) fn whole(text: &str) -> Option<Value> {
    let json = unwrap(text);
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&repair(json))).ok()
}

/// Removes the CDATA and comment markers that old templates put around scripts.
fn unwrap(mut text: &str) -> &str {
    const MARKERS: [&str; 7] = ["<![CDATA[", "]]>", "<!--", "-->", "/*", "*/", "//"];
    loop {
        let trimmed = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        match MARKERS.iter().find_map(|marker| trimmed.strip_prefix(marker).or_else(|| trimmed.strip_suffix(marker))) {
            Some(inner) => text = inner,
            None => return trimmed,
        }
    }
}

/// Mends two things that templates do to strings, without moving any byte: raw line breaks, and half an escaped emoji.
fn repair(json: &str) -> String {
    let mut text = json.replace(|c: char| c.is_ascii_control(), " ");
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    for (at, _) in json.match_indices("\\u") {
        if matches!(unit(at), Some(0xD800..=0xDBFF)) && !matches!(unit(at + 6), Some(0xDC00..=0xDFFF)) {
            text.replace_range(at..at + 6, "\\u0020");
        }
    }
    text
}

fn parse(json: &str, room: &Allowance) -> serde_json::Result<Value> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let value = Bounded(room).deserialize(&mut deserializer)?;
    deserializer.end().map(|()| value)
}

/// `later` is from the repaired text, which is one line: its column is a byte offset into `json`.
fn describe(json: &str, first: &serde_json::Error, later: &serde_json::Error) -> String {
    if later.classify() == Category::Eof {
        return "ends before all its brackets and quotes are closed".to_owned();
    }
    if first.to_string().starts_with("recursion limit") {
        return "is nested more than 128 levels deep".to_owned();
    }
    let (before, after) = json.split_at(json.floor_char_boundary(later.column().saturating_sub(1)));
    let context = before[before.floor_char_boundary(before.len().saturating_sub(20))..].to_owned() + cut(after, 20);
    let line = before.matches('\n').count() + 1;
    format!("is not valid JSON on its line {line}, near: {}", crate::text::one_line(&context))
}

#[derive(Clone, Copy)]
struct Bounded<'a>(&'a Allowance);

impl Bounded<'_> {
    fn take_room(self) -> bool {
        let Allowance { values, objects, .. } = self.0;
        values.set(values.get() + 1);
        values.get() <= MAX_VALUES && objects.get() <= MAX_OBJECTS
    }
}

impl<'de> DeserializeSeed<'de> for Bounded<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Bounded<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        self.0.objects.set(self.0.objects.get() + 1);
        let mut object = serde_json::Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if self.0.keeps(&key) && self.take_room() {
                object.insert(key, entries.next_value_seed(self)?);
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Ok(Value::Object(object))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while list.len() < MAX_LIST_ITEMS && self.take_room() {
            match items.next_element_seed(self)? {
                Some(item) => list.push(item),
                None => return Ok(Value::Array(list)),
            }
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Value::Array(list))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(cut(text, MAX_STRING_CHARS).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.to_string().into())
    }

    fn visit_i64<E>(self, _: i64) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        // Only a price is read from a fraction. serde_json's own formatting is short for any number.
        Ok(if self.0.keeps_offers { Value::from(number).to_string().into() } else { Value::Null })
    }

    fn visit_bool<E>(self, _: bool) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }
}

//! Reads JSON-LD as the platforms do: top-level nodes only, with no graph and no references between nodes.

use serde_json::Value;
use urlmeta_extract::decode_entities;

/// The block's first top-level node of one of `types`.
pub(super) fn node<'a>(block: &'a Value, types: &[&str]) -> Option<&'a Value> {
    let nodes = block.as_array().map_or(std::slice::from_ref(block), Vec::as_slice);
    nodes.iter().find(|node| node["@type"].as_str().is_some_and(|name| types.contains(&name)))
}

/// Of a list, its first item.
pub(super) fn first(value: &Value) -> &Value {
    if value.is_array() { &value[0] } else { value }
}

pub(super) fn text(value: &Value) -> Option<&str> {
    let value = first(value);
    value.as_str().or(value["@value"].as_str())
}

/// Whether decoding the block's character references would end one of its strings early.
pub(super) fn breaks_when_decoded(value: &Value) -> bool {
    let quotes = |text: &str| text.matches('"').count();
    match value {
        Value::String(text) => text.contains('&') && quotes(&decode_entities(text)) > quotes(text),
        Value::Array(items) => items.iter().any(breaks_when_decoded),
        Value::Object(members) => members.values().any(breaks_when_decoded),
        _ => false,
    }
}

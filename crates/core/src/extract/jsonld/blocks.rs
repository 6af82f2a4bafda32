//! The JSON-LD blocks of a page, parsed.

use std::cell::Cell;

use serde_json::Value;

use super::{MAX_LISTED, parse};

/// Values kept from all the blocks of a page together.
const MAX_VALUES: usize = 20_000;
/// Blocks are shown whole up to this much text in all, and after that with only the properties that are read.
const MAX_WHOLE_BYTES: usize = 64 * 1024;
/// JSON parsers refuse deep documents, and a result is one.
const MAX_SHOWN_DEPTH: usize = 32;

#[derive(Default)]
pub(in crate::extract) struct Blocks {
    /// Those that parsed, with the properties that are read.
    pub values: Vec<Value>,
    /// The index of each value's text.
    origins: Vec<usize>,
    /// A message for each that did not parse.
    pub errors: Vec<String>,
}

impl Blocks {
    pub fn parse(texts: &[String]) -> Self {
        let (room, mut blocks) = (Cell::new(MAX_VALUES), Self::default());
        for (index, text) in texts.iter().enumerate() {
            match parse::block(text, &room) {
                Ok(Some(value)) => {
                    blocks.values.push(value);
                    blocks.origins.push(index);
                }
                Err(fault) if blocks.errors.len() < MAX_LISTED => {
                    blocks.errors.push(format!("Block {} {fault}", index + 1))
                }
                _ => {}
            }
        }
        blocks
    }

    /// The blocks for a person to look at, each with the index of its text; and whether anything was left out.
    pub fn shown(&self, texts: &[String]) -> (Vec<(usize, Value)>, bool) {
        let (mut room, mut is_cut) = (MAX_WHOLE_BYTES, self.values.len() > MAX_LISTED);
        let show = |(&index, reduced): (&usize, &Value)| {
            let left = room.checked_sub(texts[index].len());
            room = left.unwrap_or(room);
            let whole = left.and_then(|_| parse::whole(&texts[index]));
            is_cut |= whole.is_none();
            let mut value = whole.unwrap_or_else(|| with_short_lists(reduced));
            is_cut |= shallow(&mut value);
            (index, value)
        };
        (self.origins.iter().zip(&self.values).take(MAX_LISTED).map(show).collect(), is_cut)
    }
}

fn with_short_lists(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().take(MAX_LISTED).map(with_short_lists).collect(),
        Value::Object(members) => members.iter().map(|(name, item)| (name.clone(), with_short_lists(item))).collect(),
        other => other.clone(),
    }
}

/// Replaces what is nested too deeply to show by null, and says whether there was any.
pub(crate) fn shallow(value: &mut Value) -> bool {
    fn within(value: &mut Value, levels: usize) -> bool {
        let any = |is_cut: bool, item: &mut Value| within(item, levels - 1) | is_cut;
        match value {
            Value::Array(_) | Value::Object(_) if levels == 0 => !value.take().is_null(),
            Value::Array(items) => items.iter_mut().fold(false, any),
            Value::Object(members) => members.values_mut().fold(false, any),
            _ => false,
        }
    }
    within(value, MAX_SHOWN_DEPTH)
}

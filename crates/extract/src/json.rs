//! Bounds the JSON that is kept to be shown. A parsed object takes a hundred times the memory of its text.

use serde_json::{Map, Value};

/// JSON parsers refuse deep documents, and a result is one.
const MAX_DEPTH: usize = 32;
/// A map allocates room for eleven members at once.
const OBJECT_BYTES: usize = 640;
const MEMBER_BYTES: usize = 32;

/// About how much memory a value holds.
pub(crate) fn bytes(value: &Value) -> usize {
    let inner: usize = match value {
        Value::Array(items) => items.iter().map(bytes).sum(),
        Value::Object(members) => members.iter().map(|(name, item)| name.len() + bytes(item)).sum(),
        _ => 0,
    };
    own_bytes(value) + inner
}

fn own_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => MEMBER_BYTES + text.len(),
        Value::Object(_) => OBJECT_BYTES,
        _ => MEMBER_BYTES,
    }
}

/// Copies values for as long as there is room.
pub(crate) struct Copier {
    /// In bytes of memory.
    pub room: usize,
    pub is_cut: bool,
}

impl Copier {
    pub fn new(room: usize) -> Self {
        Self { room, is_cut: false }
    }

    /// What is too deep becomes null. What does not fit, and a list's items past `max_items`, are left out.
    pub fn copy(&mut self, value: &Value, max_items: usize) -> Option<Value> {
        self.copy_within(value, max_items, MAX_DEPTH)
    }

    fn copy_within(&mut self, value: &Value, max_items: usize, levels: usize) -> Option<Value> {
        self.take(own_bytes(value))?;
        Some(match value {
            Value::Array(_) | Value::Object(_) if levels == 0 => {
                self.is_cut = true;
                Value::Null
            }
            Value::Array(items) => {
                items.iter().take(max_items).map_while(|item| self.copy_within(item, max_items, levels - 1)).collect()
            }
            Value::Object(members) => {
                // Plain members first, so that a large nested one cannot crowd out a headline.
                let (nested, plain): (Vec<_>, Vec<_>) =
                    members.iter().partition(|(_, item)| item.is_array() || item.is_object());
                let mut copy = Map::new();
                for (name, item) in plain.into_iter().chain(nested) {
                    if self.take(name.len()).is_some()
                        && let Some(item) = self.copy_within(item, max_items, levels - 1)
                    {
                        copy.insert(name.clone(), item);
                    }
                }
                Value::Object(copy)
            }
            other => other.clone(),
        })
    }

    fn take(&mut self, bytes: usize) -> Option<()> {
        let left = self.room.checked_sub(bytes);
        self.is_cut |= left.is_none();
        self.room = left?;
        Some(())
    }
}

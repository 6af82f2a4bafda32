//! One step of a fix.

use crate::remedy::TagName;
use crate::rule::Rule;

/// One tag to write.
pub struct Change {
    pub name: TagName,
    pub value: Value,
    /// The tags that it takes the place of, as indexes into the page's tags. The first is the one that platforms read.
    pub replaces: Vec<usize>,
    /// Whether it cannot stay where the first of those is.
    pub must_move: bool,
    /// The fault that it cures. `None` where it only goes along with other changes, and no platform misses it.
    pub cause: Option<&'static Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Sure(String),
    Guess(String),
    /// Only a person knows it.
    Unknown,
    /// The old tag goes, and nothing takes its place.
    Removed,
}

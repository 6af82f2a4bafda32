//! The to-do list: a link's diagnostics as one item for each cause, and the preview score.

mod advice;
mod causes;
mod in_framework;
mod item;
mod remarks;
pub mod score;
mod standing;

pub use item::{BrokenRule, Item, items, items_with_moot};
pub use remarks::{old_card, unchecked};
pub use standing::{Standing, is_folded, is_unchecked, label, spoils_every_card};

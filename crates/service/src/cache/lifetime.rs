//! Decides whether what a fetch gave is kept, and for how long.

use urlmeta_core::{Durability, Unfurled};
use urlmeta_model::unfurl::LinkCard;

use crate::time::Millis;

/// How long a lasting failure, a wall or an incomplete card is kept.
const BRIEF_MS: u64 = 300_000;

pub(super) fn life_ms(unfurled: &Unfurled, ttl_ms: u64, now: Millis) -> u64 {
    let life_ms = match unfurled.durability {
        _ if unfurled.is_private => 0,
        Durability::Lasting => ttl_ms,
        Durability::Incomplete | Durability::Closed | Durability::Inconclusive => ttl_ms.min(BRIEF_MS),
        Durability::Passing => 0,
    };
    let Some(lapses_at) = unfurled.lapses_at else { return life_ms };
    let time_left = u64::try_from(lapses_at.as_millisecond()).unwrap_or_default().saturating_sub(now);
    // The last client to get the card still has to load its picture.
    life_ms.min(time_left - time_left / 10)
}

/// Whether `unfurled` shows only that this one fetch went badly, so that what is kept should stay.
pub(super) fn says_less_than(unfurled: &Unfurled, kept: Option<&LinkCard>) -> bool {
    let kept = kept.filter(|card| card.wall.is_none());
    match (unfurled.durability, &unfurled.outcome, kept) {
        (Durability::Passing, ..) => true,
        // Even if it says `no-store`, as challenges do.
        (Durability::Inconclusive, _, Some(_)) => true,
        (Durability::Incomplete, Ok(card), Some(kept)) => !unfurled.is_private && !has_news(card, kept),
        _ => false,
    }
}

fn has_news(card: &LinkCard, kept: &LinkCard) -> bool {
    let has_new_text = card.title != kept.title || card.description != kept.description;
    let has_new_image = card.image.is_some() && card.image != kept.image;
    has_new_text || has_new_image || card.final_url != kept.final_url
}

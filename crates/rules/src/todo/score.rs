//! The preview score.
//!
//! A fault can hide others: nothing is known of an image that does not load. So the score counts what the platforms
//! lose, and not the faults behind that, and mending one cannot lower it by what it brings to light.

use urlmeta_model::Impact;

use super::causes::{self, Cause};
use crate::diagnosis::Diagnosis;
use crate::diagnostic::Diagnostic;
use crate::judge::{Preview, Sight};
use crate::rule::Loss;

const FLAWED_LEAST: usize = 80;
/// For all the picture's flaws together, as one new file can mend some and show others.
const PICTURE_FLAWS_COST: usize = 8;
const FLAW_COST: usize = 4;

/// What one platform scores on a page where something is broken.
const WHOLE_CARD: usize = 79;
const CARD_WITHOUT_PICTURE: usize = 40;
const NO_CARD: usize = 0;
/// The most for a page whose tags say something false, on whichever platform.
const WRONG_CARD_MOST: usize = 60;
const ALL_LOSE_MOST: usize = 49;

pub fn for_page(diagnosis: &Diagnosis) -> u8 {
    let broken: Vec<&Diagnostic> =
        diagnosis.diagnostics.iter().filter(|found| found.impact() == Impact::Broken).collect();
    let score =
        if broken.is_empty() { when_flawed(&causes::group(diagnosis)) } else { when_broken(diagnosis, &broken) };
    score as u8
}

/// A page's score once a fault that shows only across pages is counted too.
pub fn with_site_fault(score: u8, loses: Loss) -> u8 {
    let score = usize::from(score);
    let most = match loses {
        Loss::Card => NO_CARD,
        Loss::Picture => CARD_WITHOUT_PICTURE,
        Loss::Identity | Loss::Truth => WRONG_CARD_MOST,
        Loss::Listing => WHOLE_CARD,
        Loss::Insight => FLAWED_LEAST,
        Loss::Polish => score.saturating_sub(FLAW_COST).max(FLAWED_LEAST),
        Loss::Standard | Loss::Text | Loss::Nothing => score,
    };
    score.min(most) as u8
}

fn when_flawed(causes: &[Cause<'_>]) -> usize {
    let mut picture_cost = 0;
    let mut other_cost = 0;
    for cause in causes.iter().filter(|cause| cause.impact() == Impact::Flawed) {
        if cause.rule.loses == Loss::Insight {
            return FLAWED_LEAST;
        }
        if cause.diagnostics.iter().any(|diagnostic| diagnostic.is_about_picture()) {
            picture_cost = PICTURE_FLAWS_COST;
        }
        if cause.diagnostics.iter().any(|diagnostic| !diagnostic.is_about_picture()) {
            other_cost += FLAW_COST;
        }
    }
    100_usize.saturating_sub(picture_cost + other_cost).max(FLAWED_LEAST)
}

fn when_broken(diagnosis: &Diagnosis, broken: &[&Diagnostic]) -> usize {
    let previews = &diagnosis.previews;
    let has_only_search_engines = previews.iter().all(|preview| preview.platform.is_search_engine());
    let mut points = 0;
    let mut all_lose = true;
    for preview in previews {
        let loss = broken.iter().filter_map(|diagnostic| loss_on(preview, diagnostic)).min();
        let is_picture_an_extra = preview.platform.is_search_engine() && !has_only_search_engines;
        points += match loss {
            Some(Loss::Picture) if is_picture_an_extra => WHOLE_CARD,
            Some(Loss::Picture) => CARD_WITHOUT_PICTURE,
            Some(_) => NO_CARD,
            None => WHOLE_CARD,
        };
        if loss.is_none() && !is_picture_an_extra {
            all_lose = false;
        }
    }
    let mut score = points.checked_div(previews.len()).unwrap_or(NO_CARD);
    if broken.iter().any(|diagnostic| makes_card_wrong(diagnostic)) {
        score = score.min(WRONG_CARD_MOST);
    }
    if all_lose {
        score = score.min(ALL_LOSE_MOST);
    }
    score
}

fn makes_card_wrong(diagnostic: &Diagnostic) -> bool {
    diagnostic.platform.is_none() && matches!(diagnostic.loses, Loss::Card | Loss::Identity | Loss::Truth)
}

/// What a broken diagnostic takes from one platform: its picture, or else its card.
fn loss_on(preview: &Preview, diagnostic: &Diagnostic) -> Option<Loss> {
    let is_hit = match (diagnostic.platform, diagnostic.loses) {
        (Some(platform), _) => platform == preview.platform,
        (None, Loss::Card) => preview.shown == Sight::Assumed,
        (None, Loss::Identity) => preview.platform.follows_og_url(),
        (None, Loss::Listing) => preview.platform.is_search_engine(),
        (None, Loss::Picture) => preview.image == diagnostic.value,
        (None, _) => false,
    };
    is_hit.then_some(diagnostic.loses)
}

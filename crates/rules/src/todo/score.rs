//! The preview score.
//!
//! A fault can hide others: nothing is known of an image that does not load. So the score counts what the platforms
//! lose, and not the faults behind that, and mending one cannot lower it by what it brings to light.

use urlmeta_model::{Card, Impact, Verdict};

use super::Diagnosis;
use super::causes::Cause;
use super::symptoms::{Symptom, is_search_engine, rests_on_own_request};
use crate::canonical;
use crate::platforms::Platform;
use crate::registry::page::{
    bot_challenge, canonical_broken, canonical_elsewhere, jsonld_invalid, meta_refresh, noindex, page_truncated,
};
use crate::registry::platform::CRAWLER_DIVERTED;
use crate::registry::{Rule, Subject};

const FLAWED_LEAST: usize = 80;
/// For all the picture's flaws together, as one new file can mend some and show others.
const PICTURE_FLAWS_COST: usize = 8;
const FLAW_COST: usize = 4;
/// Any number of flaws can be behind these.
static HIDE_FLAWS: &[&Rule] = &[&page_truncated::RULE, &meta_refresh::RULE, &jsonld_invalid::RULE];

/// What one platform scores on a page where something is broken.
const WHOLE_CARD: usize = 79;
const CARD_WITHOUT_PICTURE: usize = 40;
const NO_CARD: usize = 0;
/// The most for a page whose tags say something false, on whichever platform.
const WRONG_CARD_MOST: usize = 60;
const ALL_LOSE_MOST: usize = 49;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Picture,
    Card,
}

pub(super) fn of(diagnosis: &Diagnosis<'_>, causes: &[Cause<'_, '_>]) -> u8 {
    let broken: Vec<&Symptom<'_>> =
        diagnosis.symptoms.iter().filter(|symptom| symptom.impact == Impact::Broken).collect();
    let score = if broken.is_empty() { of_flawed(causes) } else { of_broken(diagnosis, &broken) };
    score as u8
}

fn of_flawed(causes: &[Cause<'_, '_>]) -> usize {
    let mut picture_cost = 0;
    let mut other_cost = 0;
    for cause in causes.iter().filter(|cause| cause.impact() == Impact::Flawed) {
        if HIDE_FLAWS.contains(&cause.rule) {
            return FLAWED_LEAST;
        }
        if cause.symptoms.iter().any(|symptom| symptom.is_about_picture()) {
            picture_cost = PICTURE_FLAWS_COST;
        }
        if cause.symptoms.iter().any(|symptom| !symptom.is_about_picture()) {
            other_cost += FLAW_COST;
        }
    }
    100_usize.saturating_sub(picture_cost + other_cost).max(FLAWED_LEAST)
}

fn of_broken(diagnosis: &Diagnosis<'_>, broken: &[&Symptom<'_>]) -> usize {
    let verdicts = &diagnosis.verdicts;
    let has_only_search_engines = verdicts.iter().all(|(platform, _)| is_search_engine(platform));
    let mut points = 0;
    let mut all_lose = true;
    for &(platform, verdict) in verdicts {
        let loss = broken.iter().filter_map(|symptom| loss(symptom, platform, verdict)).max();
        let is_picture_an_extra = is_search_engine(platform) && !has_only_search_engines;
        points += match loss {
            Some(Loss::Card) => NO_CARD,
            Some(Loss::Picture) if !is_picture_an_extra => CARD_WITHOUT_PICTURE,
            Some(Loss::Picture) | None => WHOLE_CARD,
        };
        if loss.is_none() && !is_picture_an_extra {
            all_lose = false;
        }
    }
    let mut score = points.checked_div(verdicts.len()).unwrap_or(NO_CARD);
    if broken.iter().any(|symptom| makes_card_wrong(symptom)) {
        score = score.min(WRONG_CARD_MOST);
    }
    if all_lose {
        score = score.min(ALL_LOSE_MOST);
    }
    score
}

fn makes_card_wrong(symptom: &Symptom<'_>) -> bool {
    symptom.platform.is_none() && !symptom.is_about(Subject::Image) && !symptom.is(&noindex::RULE)
}

/// What a broken symptom takes from one platform.
fn loss(symptom: &Symptom<'_>, platform: &Platform, verdict: &Verdict) -> Option<Loss> {
    if let Some(own) = symptom.platform {
        let has_wrong_card = symptom.is(&CRAWLER_DIVERTED);
        let is_card_lost = has_wrong_card || verdict.card == Card::None && !symptom.is_about_picture();
        return (own == platform).then_some(if is_card_lost { Loss::Card } else { Loss::Picture });
    }
    if symptom.is_about(Subject::Image) {
        return (verdict.image == symptom.value).then_some(Loss::Picture);
    }
    let is_challenged = symptom.is(&bot_challenge::RULE) && rests_on_own_request(verdict);
    let is_unlisted = symptom.is(&noindex::RULE) && is_search_engine(platform);
    let is_misnamed = symptom.is(&canonical_broken::RULE) || symptom.is(&canonical_elsewhere::RULE);
    let is_led_away = is_misnamed && platform.id == canonical::FOLLOWER;
    (is_challenged || is_unlisted || is_led_away).then_some(Loss::Card)
}

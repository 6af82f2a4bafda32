//! Writes each item's fix, so that following it brings no new finding on any platform.

use urlmeta_model::TodoBasis;
use urlmeta_model::text::weight;

use super::Diagnosis;
use super::causes::{ALL_TAGS, Cause};
use super::symptoms::{Symptom, TWITTER_CARD, platforms_of};
use crate::platforms::limits::Text;
use crate::platforms::{FIT_IT, all_of, either, strictest};
use crate::registry::page::{
    app_shell, bot_challenge, canonical_elsewhere, image_heavy, image_incomplete, image_size_mismatch, meta_refresh,
};
use crate::registry::platform::{
    CRAWLER_REFUSED, DESCRIPTION_CUT, IMAGE_BROKEN, IMAGE_FORMAT, IMAGE_RATIO, IMAGE_TOO_HEAVY, IMAGE_TOO_LARGE,
    IMAGE_TOO_SMALL, IMAGE_UNCHECKED, OEMBED_INCOMPLETE, ROBOTS_BLOCKED, TAG_INVALID, TAG_MISSING, TAGS_TOO_LATE,
    TITLE_CUT,
};
use crate::registry::{Rule, Subject};

/// The rules that only another file cures.
static FAULTS_OF_FILE: &[&Rule] =
    &[&IMAGE_TOO_HEAVY, &image_heavy::RULE, &IMAGE_TOO_SMALL, &IMAGE_TOO_LARGE, &IMAGE_FORMAT, &IMAGE_RATIO];
/// The rules whose cure brings a file that has not been measured.
static HIDE_THE_FILE: &[&Rule] = &[&IMAGE_BROKEN, &OEMBED_INCOMPLETE, &image_incomplete::RULE];
const ASK_FOR_LARGE_CARD: &str = "Set twitter:card to summary_large_image.";

pub(super) fn for_cause(diagnosis: &Diagnosis<'_>, cause: &Cause<'_, '_>) -> String {
    let lead = cause.lead();
    let missing = cause.missing_tags();
    if lead.is(&bot_challenge::RULE) || lead.is(&canonical_elsewhere::RULE) || lead.is(&meta_refresh::RULE) {
        return lead.fix.to_owned();
    }
    if lead.is(&app_shell::RULE) {
        return format!("{} {}", lead.fix, add_tags(diagnosis, &missing));
    }
    if lead.is(&ROBOTS_BLOCKED) && lead.is_about(Subject::Page) {
        return allow_crawlers(lead, &cause.symptoms);
    }
    if lead.is(&image_size_mismatch::RULE) && needs_new_file(diagnosis, lead.value) {
        return "Replace the image first, and then declare the new file's size and type.".to_owned();
    }
    if cause.subject == ALL_TAGS || missing.len() > 1 {
        return add_tags(diagnosis, &missing);
    }
    let mut own = cause.symptoms.clone();
    own.retain(|symptom| symptom.is(lead.rule) && symptom.subject == lead.subject);
    let mut sentences = vec![for_symptoms(diagnosis, &own)];
    // These can have a second cause, which the lead's fix does not cure.
    for effect in cause.symptoms.iter().filter(|symptom| !symptom.is(lead.rule)) {
        if effect.is_about(Subject::ImageHeaders) && !effect.fix.contains("Content-Type") {
            add_once(&mut sentences, effect.fix);
        } else if effect.is(&IMAGE_BROKEN) {
            add_once(&mut sentences, &picture(diagnosis, effect.value));
        }
    }
    sentences.join(" ")
}

pub(super) fn for_symptoms(diagnosis: &Diagnosis<'_>, symptoms: &[&Symptom<'_>]) -> String {
    let Some(&lead) = symptoms.iter().min_by_key(|symptom| (symptom.impact, symptom.level)) else {
        return String::new();
    };
    let is_about_image = lead.is_about(Subject::Image);
    if lead.is(&IMAGE_RATIO) && diagnosis.needs_only_large_card(lead.value) {
        return ASK_FOR_LARGE_CARD.to_owned();
    }
    if is_about_image && FAULTS_OF_FILE.contains(&lead.rule) {
        let is_unfittable = |basis: &TodoBasis| basis.unfittable_images.iter().any(|image| image == lead.value);
        let advice = picture(diagnosis, lead.value);
        return if diagnosis.basis.is_some_and(is_unfittable) { advice } else { format!("{advice} {FIT_IT}") };
    }
    if is_about_image && HIDE_THE_FILE.contains(&lead.rule) {
        let first_step = if lead.is(&IMAGE_BROKEN) { "Publish the file, or correct its address." } else { lead.fix };
        return format!("{first_step} {}", picture(diagnosis, lead.value));
    }
    if lead.is(&TITLE_CUT) {
        return shorten(Text::Title, lead);
    }
    if lead.is(&DESCRIPTION_CUT) && lead.is_about(Subject::Description) {
        return shorten(Text::Description, lead);
    }
    // A robots tag has its directive as the value, and robots.txt the address.
    if lead.is(&ROBOTS_BLOCKED) && (lead.value.is_empty() || lead.value.contains("://")) {
        return allow_crawlers(lead, symptoms);
    }
    if lead.is(&CRAWLER_REFUSED) {
        let names: Vec<&str> = platforms_of(symptoms.iter().copied()).iter().map(|platform| platform.name).collect();
        let whose = all_of(&names);
        return format!(
            "Let the crawlers of {whose} reach the {}: look at the firewall, bot and hotlink rules.",
            lead.subject
        );
    }
    if lead.is(&IMAGE_UNCHECKED) || lead.is(&TAGS_TOO_LATE) {
        return lead.rule.fix.unwrap_or(lead.fix).to_owned();
    }
    if lead.subject == TWITTER_CARD && (lead.is(&TAG_MISSING) || lead.is(&TAG_INVALID)) {
        return large_card(diagnosis);
    }
    let mut sentences = Vec::new();
    // A finding's fix is more exact than the audit's for the same rule.
    for symptom in symptoms.iter().filter(|symptom| symptom.platform.is_some() == lead.platform.is_some()) {
        add_once(&mut sentences, symptom.fix);
    }
    if lead.is(&TAG_MISSING) {
        sentences.extend(what_to_write(diagnosis, lead.subject));
    }
    sentences.join(" ")
}

fn needs_new_file(diagnosis: &Diagnosis<'_>, image: &str) -> bool {
    let is_about_file = |symptom: &&Symptom<'_>| FAULTS_OF_FILE.contains(&symptom.rule) && symptom.value == image;
    let mut faults = diagnosis.symptoms.iter().filter(is_about_file);
    let is_cured_by_card = |fault: &Symptom<'_>| fault.is(&IMAGE_RATIO) && diagnosis.needs_only_large_card(image);
    faults.any(|fault| !fault.is_harmless && !is_cured_by_card(fault))
}

fn add_once(sentences: &mut Vec<String>, sentence: &str) {
    if !sentences.iter().any(|known| known == sentence) {
        sentences.push(sentence.to_owned());
    }
}

/// `Use a JPEG or PNG of 1200 × 630 pixels, under 300 KB.`
fn safe_file() -> String {
    let safe = strictest::image();
    let formats: Vec<&str> = safe.formats.iter().map(|format| format.as_str()).collect();
    let bytes = safe.bytes.min(image_heavy::HEAVY_BYTES);
    format!("Use a {} of {} × {} pixels, under {}.", either(&formats), safe.width, safe.height, weight(bytes))
}

/// For a new file in place of `image`, with the tags that must change with it. `image` is empty for a new `og:image`.
fn picture(diagnosis: &Diagnosis<'_>, image: &str) -> String {
    let mut sentences = vec![safe_file()];
    let Some(basis) = diagnosis.basis else { return sentences.concat() };
    if basis.open_graph_image == image {
        let mut keys = vec!["og:image:width", "og:image:height"];
        if basis.declares_image_type {
            keys.push("og:image:type");
        }
        sentences.push(format!("Set {} to match.", all_of(&keys)));
    }
    // The small card would crop a wide picture to a square.
    if basis.has_small_twitter_card && basis.twitter_card_image == image {
        sentences.push(ASK_FOR_LARGE_CARD.to_owned());
    }
    sentences.join(" ")
}

fn large_card(diagnosis: &Diagnosis<'_>) -> String {
    let Some(basis) = diagnosis.basis.filter(|basis| basis.misfits_large_card) else {
        return ASK_FOR_LARGE_CARD.to_owned();
    };
    let picture = picture(diagnosis, &basis.twitter_card_image);
    let new_file = picture.trim_end_matches(ASK_FOR_LARGE_CARD).trim_end();
    format!("{ASK_FOR_LARGE_CARD} That card needs a wide image. {new_file}")
}

fn add_tags(diagnosis: &Diagnosis<'_>, keys: &[&str]) -> String {
    let mut text = format!("Add the meta tags {} at the top of <head>.", all_of(keys));
    for key in keys {
        let sentence = if *key == TWITTER_CARD { Some(large_card(diagnosis)) } else { what_to_write(diagnosis, key) };
        // The image's advice can name the card too.
        for part in sentence.iter().flat_map(|sentence| sentence.split_inclusive(". ")) {
            if !text.contains(part.trim_end()) {
                text = format!("{text} {}", part.trim_end());
            }
        }
    }
    text
}

fn what_to_write(diagnosis: &Diagnosis<'_>, key: &str) -> Option<String> {
    Some(match key {
        "og:title" => format!("Keep the title to {} characters.", strictest::most_chars(Text::Title)),
        "og:description" | "description" => {
            format!("Keep the description to {} characters.", strictest::most_chars(Text::Description))
        }
        "og:image" => format!("Give the image's address in full. {}", picture(diagnosis, "")),
        "og:url" => "Give the page's own address, in full, in og:url.".to_owned(),
        _ => return None,
    })
}

fn shorten(text: Text, symptom: &Symptom<'_>) -> String {
    let most = strictest::chars_shown(text, symptom.value);
    format!("Shorten the {} to {most} characters, or put what matters first.", symptom.subject)
}

fn allow_crawlers(lead: &Symptom<'_>, symptoms: &[&Symptom<'_>]) -> String {
    let mut text = format!(
        "Add these lines to the robots.txt of the {0}'s site, and remove any Disallow of the page or image that is already \
        under one of these names. A crawler that is named ignores \"User-agent: *\", so repeat any Disallow that should still hold.",
        lead.subject
    );
    for platform in platforms_of(symptoms.iter().copied()) {
        if let Some((token, _)) = platform.crawler.robots_token {
            text += &format!("\nUser-agent: {token}");
        }
    }
    text + "\nAllow: /"
}

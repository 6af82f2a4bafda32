//! What the fix can use beyond a page's result.

use urlmeta_extract::{CardValue, ValueKind};
use urlmeta_model::{Page, Probe};

use crate::canonical::Answer;
use crate::registry::Rule;
use crate::registry::page::{
    Facts, attribute_cut, canonical_broken, canonical_elsewhere, local_address, markup_in_text, placeholder_text,
    staging_address, text_garbled,
};
use crate::signs::hosts::{self, Leftover};
use crate::signs::placeholders::Context;
use crate::signs::{markup, mojibake};
use crate::{Document, Evidence};

/// The rules whose to-do item has the flawed value of a tag.
static FLAWS_OF_VALUES: &[&Rule] = &[
    &placeholder_text::RULE,
    &markup_in_text::RULE,
    &text_garbled::RULE,
    &local_address::RULE,
    &staging_address::RULE,
    &canonical_broken::RULE,
];

#[derive(Default)]
pub struct Hints {
    pub(super) flaws: Vec<Flaw>,
    /// The text that the article opens with.
    pub opening: String,
    /// `<html lang>`.
    pub(super) language: String,
    /// The images that are shown on their side.
    pub(super) rotated: Vec<String>,
    /// The index of the first tag after something that ends the head early.
    pub first_after_head: Option<usize>,
    pub edits: Edits,
    /// Where the page is published, if that is certain.
    pub own_address: Option<String>,
    pub stand_ins: Vec<StandIn>,
    /// For a page that has no image.
    pub default_image: Option<Probe>,
    /// Faults that are to stay.
    pub ignored: Vec<&'static Rule>,
}

/// The values that a person typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    pub title: Option<String>,
    pub description: Option<String>,
    pub image: Option<String>,
}

/// A file with the same picture as another, and without that one's fault.
#[derive(Clone)]
pub struct StandIn {
    /// The other file's address.
    pub replaces: String,
    pub image: Probe,
    pub cause: &'static Rule,
}

/// A value that must not be copied to other tags.
pub(super) struct Flaw {
    /// Its key, where that is known.
    pub tag: &'static str,
    pub value: String,
    pub rule: &'static Rule,
    /// What the page meant to say, where it shows that.
    pub intended: Option<String>,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Hints {
    pub fn of_document(document: &Document, evidence: &Evidence) -> Self {
        Self::of_facts(&Facts::new(document, evidence))
    }

    pub(crate) fn of_facts(page: &Facts<'_>) -> Self {
        let content = page.content();
        let seen = &content.observations;
        let context = placeholder_text::context(page);
        let mut flaws = Vec::new();
        for declared in &seen.card_values {
            if let Some(rule) = flaw_of(page, declared, &context) {
                let intended = declared.intended.clone();
                flaws.push(Flaw { tag: declared.tag, value: declared.value.clone(), rule, intended });
            }
        }
        let rotated = page.evidence.images.iter().filter(|image| image.is_rotated);
        Self {
            flaws,
            language: seen.language.clone(),
            rotated: rotated.map(|image| image.probe.url.clone()).collect(),
            first_after_head: seen.stray_in_head.as_ref().map(|(_, index)| *index),
            ..Self::default()
        }
    }

    /// For a client, which has the result but not the page.
    pub fn of_result(page: &Page) -> Self {
        let mut flaws = Vec::new();
        for item in page.todo.iter().flat_map(|todo| &todo.items) {
            if let Some(rule) = FLAWS_OF_VALUES.iter().find(|rule| rule.id == item.rule) {
                flaws.push(Flaw { tag: "", value: item.value.clone(), rule, intended: None });
            }
        }
        Self { flaws, ..Self::default() }
    }
}

fn flaw_of(page: &Facts<'_>, declared: &CardValue, context: &Context<'_>) -> Option<&'static Rule> {
    if declared.lost.is_some() {
        return Some(&attribute_cut::RULE);
    }
    if placeholder_text::find(page, declared, context).is_some() {
        return Some(&placeholder_text::RULE);
    }
    if declared.kind == ValueKind::Text {
        if mojibake::find(&declared.uncleaned).is_some() {
            return Some(&text_garbled::RULE);
        }
        return markup::leaked(&declared.value).map(|_| &markup_in_text::RULE);
    }
    match hosts::leftover(&page.declarations.address(&declared.value)?, page.url.as_ref()?) {
        Some(Leftover::Local) => return Some(&local_address::RULE),
        Some(Leftover::Staging) => return Some(&staging_address::RULE),
        None => {}
    }
    let named = page.claims.iter().find(|claim| claim.tag == declared.tag)?.found(page.evidence)?;
    match named.answer {
        Answer::Broken(_) => Some(&canonical_broken::RULE),
        Answer::File => Some(&canonical_elsewhere::RULE),
        Answer::Page(_) | Answer::Unknown => named.other_card(page.document).map(|_| &canonical_elsewhere::RULE),
    }
}

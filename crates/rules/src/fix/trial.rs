//! A page as it will be once its snippet, with a person's edits in it, has been pasted.

use std::sync::Arc;

use urlmeta_extract::{Depth, Html, Tag};
use urlmeta_model::{Field, Options, Source};

use super::change::{Change, Value};
use super::hints::Hints;
use super::plan::Fix;
use crate::analysis::{Analysis, analyse};
use crate::claims::other_card;
use crate::document::Document;
use crate::evidence::{Evidence, Received};
use crate::remedy::TagName;

pub struct Trial {
    pub snippet: String,
    /// A sentence for each edit that some platform will not show.
    pub overrides: Vec<String>,
    /// Of the page with the snippet.
    pub analysis: Analysis,
}

/// `None` where a document is still shared with someone else, as only a replay's are not.
pub fn try_edits(document: Arc<Document>, mut evidence: Evidence, hints: &Hints, options: &Options) -> Option<Trial> {
    // Another address of this page changes along with it. The home page only happens to have its card.
    evidence.pages.retain(|named| {
        named.document().is_none() || other_card(named, &document).is_some() || named.final_url.path() == "/"
    });
    for visit in &mut evidence.visits {
        if let Received::Page(seen) = &mut visit.received {
            let known = Evidence { images: evidence.images.clone(), ..Evidence::default() };
            let fix = Fix::plan(&analyse(seen.clone(), known, options), hints);
            fix.apply(Arc::get_mut(seen)?);
        }
    }
    let before = analyse(document, evidence, options);
    let fix = Fix::plan(&before, hints);
    let snippet = fix.snippet(&before.document.content.tags);
    let Analysis { mut document, evidence, .. } = before;
    fix.apply(Arc::get_mut(&mut document)?);
    Some(Trial { snippet, overrides: fix.overrides, analysis: analyse(document, evidence, options) })
}

impl Fix {
    /// Guesses are left out, as the snippet has them in comments.
    fn apply(&self, document: &mut Document) {
        let is_made = |change: &&Change| matches!(change.value, Value::Sure(_) | Value::Removed);
        let made: Vec<&Change> = self.changes.iter().filter(is_made).collect();
        let markup = |change: &&Change| match &change.value {
            Value::Sure(text) => change.name.markup(text),
            _ => String::new(),
        };
        let content = &mut document.content;
        let head: String = made.iter().map(markup).collect();
        let head = Html { body: head.as_bytes(), url: &content.url, charset: Some("utf-8"), is_xml: false };
        let pasted = urlmeta_extract::read(head, Depth::Fields);

        let is_changed = |key: &str| made.iter().any(|change| change.name.key() == key);
        let is_kept = |index: &usize| !made.iter().any(|change| change.replaces.contains(index));
        let is_new = |field| pasted.sources.get(field) == Some(Source::Og);
        let seen = &mut content.observations;
        if let Some((_, first_after)) = &mut seen.stray_in_head {
            *first_after = pasted.tags.len() + (0..*first_after).filter(is_kept).count();
        }
        seen.is_title_outside_head &= !is_changed(TagName::Title.key());
        seen.has_preview_tags |= pasted.observations.has_preview_tags;
        seen.relative_image.take_if(|_| is_changed("og:image"));
        seen.double_escaped.retain(|(field, _)| !is_new(*field));
        seen.card_values.retain(|value| !is_changed(&value.tag));
        seen.card_values.splice(..0, pasted.observations.card_values);

        let fields = &mut content.metadata;
        let sources = &mut content.sources;
        for (field, value, source) in [
            (Field::Title, &mut fields.title, &mut sources.title),
            (Field::Description, &mut fields.description, &mut sources.description),
            (Field::Image, &mut fields.image, &mut sources.image),
            (Field::CanonicalUrl, &mut fields.canonical_url, &mut sources.canonical_url),
            (Field::Locale, &mut fields.locale, &mut sources.locale),
        ] {
            if is_new(field) {
                *value = pasted.metadata.text(field).into_owned();
                *source = Some(Source::Og);
            }
        }

        let old = std::mem::take(&mut content.tags).into_iter().enumerate();
        // They have no place in the page yet, and so come within every platform's reach.
        content.tags.extend(pasted.tags.into_iter().map(|tag| Tag { offset: 0, length: 0, ..tag }));
        content.tags.extend(old.filter(|(index, _)| is_kept(index)).map(|(_, tag)| tag));
    }
}

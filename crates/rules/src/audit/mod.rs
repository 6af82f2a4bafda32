//! Grades what was extracted. Nothing here does I/O.

mod catalogue;

use urlmeta_model::{Audit, Field, FieldAudit, FieldStatus, Importance, Source};

use crate::registry::Rule;
use crate::registry::page::{Facts, Fault, noindex};
use crate::{ImageCheck, score};

pub(crate) fn audit(facts: &Facts<'_>, faults: &[(&Rule, Fault)]) -> Audit {
    let content = facts.content();
    let fields: Vec<FieldAudit> = Field::ALL.iter().map(|&key| grade(key, content)).collect();
    let count = |status| fields.iter().filter(|field| field.status == status).count();
    let is_missing_essential =
        |field: &&FieldAudit| field.importance == Importance::Essential && field.status == FieldStatus::Missing;
    let indexable = !faults.iter().any(|(rule, _)| **rule == noindex::RULE);
    Audit {
        score: score::of(&fields, indexable),
        published: count(FieldStatus::Published),
        inferred: count(FieldStatus::Inferred),
        missing: count(FieldStatus::Missing),
        total: fields.len(),
        missing_essential: fields.iter().filter(is_missing_essential).map(|field| field.key).collect(),
        fields,
        indexable,
        image: facts.image().map(ImageCheck::info),
        json_ld: content.json_ld.clone(),
        warnings: faults.iter().map(|(rule, fault)| fault.warning(rule)).collect(),
    }
}

fn grade(key: Field, content: &urlmeta_extract::Document) -> FieldAudit {
    let entry = catalogue::entry(key);
    let source = content.sources.get(key);
    // The page keeps the credit for an author that gave way to its byline.
    let is_also_declared = key == Field::Author && content.observations.generic_author.is_some();
    FieldAudit {
        key,
        label: entry.label.to_owned(),
        tag: entry.tag.to_owned(),
        importance: entry.importance,
        hint: entry.hint.to_owned(),
        status: match source {
            None => FieldStatus::Missing,
            Some(Source::Derived) if !is_also_declared => FieldStatus::Inferred,
            Some(_) => FieldStatus::Published,
        },
        source,
        scored: match key {
            Field::Keywords => false,
            Field::PublishedAt => content.metadata.r#type.eq_ignore_ascii_case("article"),
            _ => true,
        },
    }
}

//! Grades what was extracted. Nothing here does I/O.

mod catalogue;
mod image;
mod page;
mod robots;

use urlmeta_model::{Audit, Field, FieldAudit, FieldStatus, Importance, Source};

pub(crate) use self::page::is_challenge;
pub(crate) use self::robots::directives;
use crate::net::{Document, Probe};
use urlmeta_extract::Document as Extraction;

const NOINDEX_MAX_SCORE: u8 = 50;

pub(crate) fn audit(extraction: &Extraction, document: &Document, probe: Option<&Probe>) -> Audit {
    let fields: Vec<FieldAudit> = Field::ALL.iter().map(|&key| grade(key, extraction)).collect();
    let count = |status| fields.iter().filter(|field| field.status == status).count();
    let is_missing_essential =
        |field: &&FieldAudit| field.importance == Importance::Essential && field.status == FieldStatus::Missing;
    let noindex = robots::noindex(&extraction.observations.robots, &document.headers);
    let indexable = noindex.is_none();
    let mut warnings = Vec::from_iter(noindex);
    warnings.extend(page::warnings(extraction, document));
    warnings.extend(image::warnings(extraction, document, probe));
    warnings.sort_by_key(|warning| warning.level);
    Audit {
        score: score(&fields).min(if indexable { 100 } else { NOINDEX_MAX_SCORE }),
        published: count(FieldStatus::Published),
        inferred: count(FieldStatus::Inferred),
        missing: count(FieldStatus::Missing),
        total: fields.len(),
        missing_essential: fields.iter().filter(is_missing_essential).map(|field| field.key).collect(),
        fields,
        indexable,
        image: probe.map(|probe| probe.info.clone()),
        json_ld: extraction.json_ld.clone(),
        warnings,
    }
}

fn grade(key: Field, extraction: &Extraction) -> FieldAudit {
    let entry = catalogue::entry(key);
    let source = extraction.sources.get(key);
    FieldAudit {
        key,
        label: entry.label.to_owned(),
        tag: entry.tag.to_owned(),
        importance: entry.importance,
        hint: entry.hint.to_owned(),
        status: match source {
            None => FieldStatus::Missing,
            Some(Source::Derived) => FieldStatus::Inferred,
            Some(_) => FieldStatus::Published,
        },
        source,
        scored: match key {
            Field::Keywords => false,
            Field::PublishedAt => extraction.metadata.r#type.eq_ignore_ascii_case("article"),
            _ => true,
        },
    }
}

fn score(fields: &[FieldAudit]) -> u8 {
    // In halves, so that the arithmetic is exact.
    let (mut earned, mut possible) = (0_u32, 0);
    for field in fields.iter().filter(|field| field.scored) {
        let weight = match field.importance {
            Importance::Essential => 3,
            Importance::Recommended => 2,
            Importance::Optional => 1,
        };
        possible += 2 * weight;
        earned += match field.status {
            FieldStatus::Published => 2 * weight,
            FieldStatus::Inferred => weight,
            FieldStatus::Missing => 0,
        };
    }
    ((100 * earned + possible / 2) / possible) as u8
}

//! An og:locale that is not in the form that Facebook documents.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};

/// For a language that is written without a country.
const USUAL_LOCALES: &str = "ar_AR cs_CZ da_DK de_DE el_GR en_US es_ES fa_IR fi_FI fr_FR he_IL hi_IN hu_HU id_ID it_IT \
    ja_JP ko_KR nb_NO nl_NL pl_PL pt_BR ro_RO ru_RU sv_SE th_TH tr_TR uk_UA vi_VN zh_CN";

pub static RULE: Rule = Rule {
    id: "locale-format",
    level: Level::Warning,
    impact: Impact::Flawed,
    subject: Subject::Page,
    title: "og:locale is not in the form ll_CC",
    when: "`og:locale` is not two small letters, an underscore and two capitals. Facebook has no `es_419`, `zh_Hans` or three-letter language",
    fix: Some("Write the language and country as in en_US."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let locale = &page.content().metadata.locale;
    if locale.is_empty() || is_well_formed(locale) {
        return None;
    }
    let advice = match corrected(locale) {
        Some(corrected) => format!("Write {corrected}."),
        None => "Write the language and the country with two letters each, as in en_US.".to_owned(),
    };
    let message = format!(
        "The value of og:locale, \"{}\", is not in the form ll_CC that Facebook reads. {advice}",
        excerpt(locale, 40)
    );
    Some(Fault::new(message).with_value(locale).with_fix(advice))
}

fn is_well_formed(locale: &str) -> bool {
    matches!(locale.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'_', b'A'..=b'Z', b'A'..=b'Z'])
}

fn corrected(locale: &str) -> Option<String> {
    let locale = locale.to_ascii_lowercase();
    let mut parts = locale.split(['-', '_', '.', '@']);
    let language = parts.next()?;
    let rest: Vec<&str> = parts.collect();
    let written_country = rest.iter().find(|part| part.len() == 2);
    let corrected = match (language, written_country) {
        ("fil", _) => "tl_PH".to_owned(),
        (_, Some(country)) => format!("{language}_{}", country.to_ascii_uppercase()),
        ("es", _) if rest.contains(&"419") => "es_LA".to_owned(),
        ("zh", _) if rest.contains(&"hant") => "zh_TW".to_owned(),
        _ => USUAL_LOCALES.split(' ').find(|usual| usual.get(..2) == Some(language))?.to_owned(),
    };
    is_well_formed(&corrected).then_some(corrected)
}

//! The form of og:locale that Facebook documents.

/// For a language that is written without a country.
const USUAL_LOCALES: &str = "ar_AR cs_CZ da_DK de_DE el_GR en_US es_ES fa_IR fi_FI fr_FR he_IL hi_IN hu_HU id_ID it_IT \
    ja_JP ko_KR nb_NO nl_NL pl_PL pt_BR ro_RO ru_RU sv_SE th_TH tr_TR uk_UA vi_VN zh_CN";

pub(crate) fn is_well_formed(locale: &str) -> bool {
    matches!(locale.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'_', b'A'..=b'Z', b'A'..=b'Z'])
}

/// From a language tag or a locale in any other form.
pub(crate) fn corrected(locale: &str) -> Option<String> {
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

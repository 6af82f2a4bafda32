//! What the advice needs to know of a page, beyond its warnings and findings.

use urlmeta_model::{Card, Details, TodoBasis, WarningDetail};

use crate::platforms::limits::ImageLimit;
use crate::platforms::{self, Judge, strictest};
use crate::registry::page::{Fault, image_ratio};
use crate::registry::{Rule, value_at_fault};

pub(crate) fn warning_details(faults: Vec<(&Rule, Fault)>) -> Vec<WarningDetail> {
    let mut warnings = Vec::new();
    for (rule, fault) in faults {
        let mut warning = WarningDetail::default();
        warning.value = fault.value;
        warning.fix = fault.fix.unwrap_or_else(|| rule.fix.unwrap_or_default().to_owned());
        warnings.push(warning);
    }
    warnings
}

/// It needs only the details, so a client can make it again.
pub fn basis(details: &Details) -> TodoBasis {
    let faults = details.warnings.iter().map(|warning| (warning.value.clone(), warning.fix.clone())).collect();
    let mut basis = TodoBasis { faults, ..TodoBasis::default() };
    let last_value = |key: &str| {
        let tag = details.tags.iter().rfind(|tag| tag.key.eq_ignore_ascii_case(key) && !tag.value.is_empty())?;
        Some(tag.value.as_str())
    };
    basis.declares_image_type = last_value("og:image:type").is_some();
    basis.has_small_twitter_card = !matches!(last_value("twitter:card"), Some("summary_large_image" | "player"));

    let tags = crate::details::tags(details);
    let judge = &Judge::new(details, &tags);
    let open_graph_image = image_under(judge, |limit| matches!(limit, ImageLimit::ImageSizeDeclared));
    let card_image = image_under(judge, |limit| matches!(limit, ImageLimit::SizeAtLeastOn(Card::Large, ..)));
    let probe = details.probes.iter().find(|probe| probe.url == card_image);
    if let Some((width, height)) = probe.and_then(|probe| probe.width.zip(probe.height)) {
        basis.misfits_large_card = !image_ratio::is_good(width, height) || !strictest::suits_large_card(width, height);
    }
    let unfittable = details.probes.iter().filter(|probe| !strictest::can_be_fitted(probe));
    basis.unfittable_images = unfittable.map(|probe| value_at_fault(&probe.url)).collect();
    basis.open_graph_image = value_at_fault(&open_graph_image);
    basis.twitter_card_image = value_at_fault(&card_image);
    basis
}

/// The image of the first platform that has such a limit, or nothing.
fn image_under(judge: &Judge<'_>, is_wanted: fn(ImageLimit) -> bool) -> String {
    let platform =
        platforms::DEFAULT.iter().find(|platform| platform.image_checks.iter().any(|check| is_wanted(check.limit)));
    platform.and_then(|platform| judge.image_url(platform)).map(String::from).unwrap_or_default()
}

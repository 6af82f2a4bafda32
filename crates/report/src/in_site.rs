//! How a page's own diagnostics count where it is one page of a site.

use url::Url;
use urlmeta_model::{Impact, address};
use urlmeta_rules::page_rules::{image_heavy, inherited_title, noindex};
use urlmeta_rules::platforms::rules::{IMAGE_TOO_HEAVY, TAG_MISSING};
use urlmeta_rules::{Diagnosis, Diagnostic, Loss, Subject};

use crate::page_report::PageReport;

/// Drops what another diagnostic says already, and what does not hold for this kind of page.
pub(crate) fn drop_needless(diagnosis: &mut Diagnosis, is_home: bool, answers_many_routes: bool) {
    // The page's own rule on weight is reported, and ignored, under the platforms' where both apply.
    if diagnosis.has(&IMAGE_TOO_HEAVY) {
        diagnosis.keep_rules(|rule| *rule != image_heavy::RULE);
    }
    if is_home {
        // The first page of a site in a folder may go by the site's name.
        diagnosis.keep_rules(|rule| *rule != inherited_title::RULE);
    }
    if answers_many_routes {
        // An og:url would make all its routes one link.
        diagnosis.diagnostics.retain(|found| !found.is(&TAG_MISSING) || found.subject != Subject::Tag("og:url"));
    }
}

/// Generators write stubs for old addresses and for the first page of a list. Nobody shares those.
pub(crate) fn judge_as_stub(stub: &mut PageReport, home: &Url) {
    for item in &mut stub.items {
        if stub.url.join(&item.value).is_ok_and(|target| address::is_same_site(&target, home)) {
            item.impact = Impact::Cosmetic;
            item.broken_rules.iter_mut().for_each(|broken| broken.impact = Impact::Cosmetic);
        }
    }
}

/// A page that no sitemap lists, such as a search page, is likely to be hidden on purpose.
pub(crate) fn judge_as_unlisted(diagnostic: &mut Diagnostic) {
    if diagnostic.is(&noindex::RULE) {
        diagnostic.loses = diagnostic.loses.max(Loss::Polish);
    }
}

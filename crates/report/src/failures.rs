//! What to do about a page of a site that cannot be read.

use urlmeta_model::UrlError;
use urlmeta_rules::site_rules::PAGE_UNREACHABLE;
use urlmeta_rules::{Diagnostic, Subject};

pub(crate) fn diagnostic(error: UrlError) -> Diagnostic {
    // Pages that fail in different ways have different causes.
    let subject = error.status.map_or(Subject::Failure(error.code.as_str()), Subject::Status);
    let diagnostic = Diagnostic::new(&PAGE_UNREACHABLE, error.message).about(subject);
    diagnostic.with_fix(match error.status {
        Some(401 | 403 | 451) => {
            "Let visitors who are not signed in read the page. If it is private, leave it out with --exclude. For a protected preview, send its credentials with -H."
        }
        Some(429) => "Check again with --host-concurrency 1. If it stays, raise the site's rate limit, which the crawlers meet too.",
        Some(500..) => "Find the failure in the server's log and mend it, then check again.",
        Some(_) => PAGE_UNREACHABLE.fix.unwrap_or_default(),
        None => "Mend what the message names, then check again.",
    })
}

//! Turns a page and its evidence into a result.

use urlmeta_model::{Include, Options, Page, Verdicts};

use crate::fix::{Fix, Hints};
use crate::platforms::{self, Judge, Platform};
use crate::registry::page::{self, Facts};
use crate::{Document, Evidence, audit, canonical, evidence, todo};

/// Audits and judges a page, once. The caller fills in `url` and `elapsed_ms`.
pub fn report(mut document: Document, mut evidence: Evidence, options: &Options) -> Page {
    let chosen = platforms::chosen(&options.platforms);
    let facts = Facts::new(&document, &evidence);
    let faults = page::faults(&facts);
    let hints = options.includes(Include::Fix).then(|| Hints::of_facts(&facts));
    let mut page = Page::default();
    page.audit = audit::audit(&facts, &faults);
    page.ok = true;
    page.status = document.delivery.status;

    evidence::add_to_details(&mut document.details, &evidence);
    if options.needs_verdicts() {
        page.platforms = Some(evidence.verdicts.take().unwrap_or_else(|| verdicts(&document, &evidence, &chosen)));
    }

    let is_shell = document.is_shell();
    let content = document.content;
    let mut details = document.details;
    details.particulars.shell = is_shell;
    details.particulars.text_bytes = content.observations.text_bytes;
    page.final_url.clone_from(&details.response.url);
    page.metadata = content.metadata;
    page.sources = content.sources;
    if options.includes(Include::Todo) {
        details.warnings = todo::warning_details(faults);
        todo::add_to(&mut page, todo::basis(&details), &chosen);
    }
    if !options.includes(Include::Platforms) {
        page.platforms = None;
    }
    if let Some(hints) = hints {
        page.fix = Some(Fix::plan(&page, &details, &hints, &chosen).snippet(&details));
    }
    if options.includes(Include::Details) {
        page.truncated = content.truncated.into_iter().map(str::to_owned).collect();
        page.details = Some(details);
    }
    page
}

fn verdicts(document: &Document, evidence: &Evidence, chosen: &[&Platform]) -> Verdicts {
    let judge = Judge::new(&document.details, &document.content.tags);
    let mut verdicts = Verdicts::new();
    for platform in chosen {
        let obstacles = evidence.obstacles_for(platform);
        let elsewhere = canonical::verdict_elsewhere(platform, document, evidence, &obstacles);
        verdicts.insert(platform.id.to_owned(), elsewhere.unwrap_or_else(|| judge.verdict(platform, &obstacles)));
    }
    verdicts
}

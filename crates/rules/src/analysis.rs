//! Judges a page with its evidence, once. Every front end calls this.

use std::sync::Arc;

use urlmeta_model::Options;

use crate::diagnosis::{Diagnosis, ImageRoles};
use crate::document::Document;
use crate::evidence::{Evidence, LinkedFile, Visit};
use crate::frameworks::Project;
use crate::judge::{self, Judge, Judged};
use crate::page_rules::{self, Facts, meta_refresh};
use crate::platforms::{self, Platform};

#[derive(Clone)]
pub struct Analysis {
    pub document: Arc<Document>,
    pub evidence: Evidence,
    /// Those that were chosen. The fix is for these even where no verdicts were asked for.
    pub platforms: Vec<&'static Platform>,
    pub diagnosis: Diagnosis,
}

pub fn analyse(document: Arc<Document>, evidence: Evidence, options: &Options) -> Analysis {
    let platforms = platforms::chosen(&options.platforms);
    let of_page = page_rules::check(&Facts::new(&document, &evidence));
    let mut diagnosis = Diagnosis::default();
    if options.needs_verdicts() {
        let judge = Judge::new(&document, &evidence);
        diagnosis = collect(platforms.iter().map(|platform| judge::page(platform, &judge, &evidence)));
        diagnosis.project = Some(Arc::new(Project::new(&document, &evidence)));
        diagnosis.url = Some(document.content.url.clone());
        diagnosis.images = Some(ImageRoles::new(&judge, &evidence));
        diagnosis.diagnostics.extend(of_page);
        diagnosis.mark_moot(&document);
    } else {
        diagnosis.diagnostics = of_page;
    }
    Analysis { document, evidence, platforms, diagnosis }
}

/// For a link at which urlmeta got `file`, or else nothing. A crawler may still have got a page. `None` where nothing
/// is known of any platform.
pub fn analyse_unread(file: Option<&LinkedFile>, visits: &[Visit], options: &Options) -> Option<Diagnosis> {
    if !visits.is_empty() {
        return Some(collect(visits.iter().map(judge::visit_alone)));
    }
    let file = file.filter(|_| options.needs_verdicts())?;
    Some(collect(platforms::chosen(&options.platforms).into_iter().map(|platform| judge::file(platform, file, &[]))))
}

fn collect(verdicts: impl Iterator<Item = Judged>) -> Diagnosis {
    let mut diagnosis = Diagnosis::default();
    for Judged { preview, diagnostics } in verdicts {
        diagnosis.previews.push(preview);
        diagnosis.diagnostics.extend(diagnostics);
    }
    diagnosis
}

impl Analysis {
    /// An old address that only sends browsers on, as static-site generators write them, needs no card.
    pub fn is_redirect_stub(&self) -> bool {
        let fields = &self.document.content.metadata;
        fields.image.is_empty() && fields.description.is_empty() && self.diagnosis.has(&meta_refresh::RULE)
    }
}

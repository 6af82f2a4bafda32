//! Runs the survey, and hands what it finds to the collector.

use std::collections::BTreeSet;

use anyhow::Result;
use urlmeta_core::Inspector;
use urlmeta_core::survey::{self, End, Event, Plan, SavedSitemap, SiteFolder, Skip, Source, SurveyedPage};
use urlmeta_report::collector::{Collector, Traits};
use urlmeta_report::extent::Stop;
use urlmeta_report::site::{Lead, Site};

use super::page_files::PageFiles;
use crate::{progress, signals};

pub struct Gathered {
    pub site: Site,
    /// The error says why the site could not be read at all.
    pub stopped_by: Result<Option<Stop>, String>,
    /// Of a start URL.
    pub scope: Option<SiteFolder>,
    pub skip_reasons: BTreeSet<Skip>,
}

pub async fn gather(
    inspector: &Inspector,
    source: &Source,
    saved: Option<SavedSitemap>,
    plan: &Plan,
    mut collector: Collector,
) -> Result<Gathered> {
    let interrupt = signals::stop_signal()?;
    let bar = progress::growing_bar(0);
    let page_files = source.folder.as_ref().map(PageFiles::new);
    let mut scope = None;
    let mut skip_reasons = BTreeSet::new();
    let mut on_event = |event| match event {
        Event::Scope(folder) => scope = Some(folder),
        Event::Home(home) => collector.set_home(home),
        Event::Pending(count) => {
            bar.set_length((collector.pages() + count) as u64);
            bar.set_position(collector.pages() as u64);
        }
        Event::Page { page: SurveyedPage { analysis, had_noindex_header }, is_listed } => {
            let content = &analysis.document.content;
            let file = page_files
                .as_ref()
                .and_then(|files| files.traits(content.url.as_str(), content.observations.text_bytes))
                .unwrap_or_default();
            collector.add_page(*analysis, Traits { had_noindex_header, is_listed, file });
        }
        Event::Failed(url, error, lead) => collector.add_failure(&url, error, lead.map(for_report)),
        Event::Closed(url, diagnosis, lead) => collector.add_closed_page(&url, *diagnosis, lead.map(for_report)),
        Event::NoFile(url, sitemap) => collector.add_route_without_file(&url, &sitemap),
        Event::Unreadable(url, message) => collector.add_unreadable_folder(&url, message),
        Event::Skipped(skip) => {
            skip_reasons.insert(skip);
            collector.add_skipped();
        }
        Event::BadSitemap(name, message) => collector.add_broken_sitemap(&name, message),
        Event::Leftovers { sitemap, kind, count, first } => collector.add_leftovers(&sitemap, kind, count, &first),
        Event::Note(note) => collector.add_note(note),
    };
    let stopped_by = tokio::select! {
        end = survey::run(inspector, source, saved, plan, &mut on_event) => end.map(|end| match end {
            End::Complete => None,
            End::PageLimit => Some(Stop::MaxPages),
            End::SiteDown => Some(Stop::SiteDown),
        }),
        () = interrupt => Ok(Some(Stop::Interrupt)),
    };
    bar.finish_and_clear();
    Ok(Gathered { site: collector.finish(), stopped_by, scope, skip_reasons })
}

fn for_report(lead: survey::FoundIn) -> Lead {
    match lead {
        survey::FoundIn::Link(page) => Lead::Link(page.to_string()),
        survey::FoundIn::Sitemap(name) => Lead::Sitemap(name.to_string()),
    }
}

//! Hands results to the command line's code for summaries, reports and tables.

use std::collections::HashMap;

use serde_json::value::RawValue;
use url::Url;
use urlmeta_model::{ErrorCode, Impact, UrlResult, address, csv};
use urlmeta_report::collector::{Collector, Minimums};
use urlmeta_report::extent::{Extent, Stop};
use urlmeta_report::formats::html_card::Pictures;
use urlmeta_report::formats::{html, words};
use urlmeta_report::gate::Gate;
use urlmeta_report::outcome::Outcome;
use urlmeta_report::site::Site;
use urlmeta_rules::site_rules::{CANONICAL_HOME, DUPLICATE_CARD, PAGE_UNREACHABLE, SHARED_SHELL};

use crate::messages::{Cause, Results, Summary};
use crate::page_report;

/// The numbers of the results that led to each page, by the page's name in the report.
type Numbers = HashMap<String, Vec<usize>>;

pub fn summary(request: &Results<'_>) -> Summary {
    let mut summary = summary_of(&request.results, request);
    if !request.earlier.is_empty() {
        let earlier = summary_of(&request.earlier, request);
        summary.fixed = only_in(&earlier, &summary);
        summary.new = only_in(&summary, &earlier);
    }
    summary
}

/// A page may not fetch from other sites, so the report's cards have no pictures.
pub fn report(request: &Results<'_>) -> String {
    let (site, _) = collect(&request.results, request);
    html::render(&outcome(&site, request), &Pictures::default())
}

pub fn table(request: &Results<'_>) -> String {
    let mut results = request.results.iter().filter_map(|(_, json)| serde_json::from_str::<UrlResult>(json.get()).ok());
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = csv::Writer::new(&mut bytes).and_then(|mut writer| results.try_for_each(|result| writer.write(&result)));
    String::from_utf8(bytes).unwrap_or_default()
}

fn summary_of(results: &[(usize, &RawValue)], request: &Results<'_>) -> Summary {
    let (site, numbers) = collect(results, request);
    let outcome = outcome(&site, request);
    let mut summary = Summary { mean_score: outcome.summary.mean_preview_score, ..Summary::default() };
    for finding in &outcome.findings {
        let mut results: Vec<usize> =
            finding.pages.iter().filter_map(|page| numbers.get(*page)).flatten().copied().collect();
        results.sort_unstable();
        summary.causes.push(Cause {
            rule: finding.rule.to_owned(),
            subject: finding.subject.to_owned(),
            impact: finding.impact,
            title: finding.title.to_owned(),
            message: finding.message.to_owned(),
            fix: finding.fix.to_owned(),
            docs: finding.docs.map(str::to_owned),
            example: finding.examples.first().map(|example| example.page.to_owned()).unwrap_or_default(),
            platforms: words::platform_names(finding),
            is_folded: finding.is_folded(),
            results,
        });
    }
    summary
}

/// The causes across pages that `one` has and `other` lacks. A page's own are compared as it arrives.
fn only_in(one: &Summary, other: &Summary) -> Vec<(String, usize)> {
    let is_across_pages =
        |cause: &&Cause| [&CANONICAL_HOME, &DUPLICATE_CARD, &SHARED_SHELL].iter().any(|rule| rule.id == cause.rule);
    // One of these can take the place of another, and a page that cannot be read shows none.
    let may_have_it = |cause: &&Cause| is_across_pages(cause) || cause.rule == PAGE_UNREACHABLE.id;
    let others: Vec<usize> = other.causes.iter().filter(may_have_it).flat_map(|cause| cause.results.clone()).collect();
    let mut differences = Vec::new();
    for cause in one.causes.iter().filter(is_across_pages) {
        let count = cause.results.iter().filter(|number| !others.contains(number)).count();
        if count > 0 {
            differences.push((cause.title.clone(), count));
        }
    }
    differences
}

fn outcome<'a>(site: &'a Site, request: &Results<'_>) -> Outcome<'a> {
    let check = Extent {
        target: request.target.clone(),
        scope: None,
        stopped_by: (!request.is_finished).then_some(Stop::Interrupt),
        admits: &|_| true,
        file_of: &|_| None,
    };
    Outcome::new(site, &check, &Gate { fail_on: Some(Impact::Broken), baseline: None })
}

fn collect(results: &[(usize, &RawValue)], request: &Results<'_>) -> (Site, Numbers) {
    let mut collector = None;
    let mut numbers = Numbers::new();
    for &(number, json) in results {
        let Ok(result) = serde_json::from_str::<UrlResult>(json.get()) else { continue };
        let Some(url) = address_of(&result) else { continue };
        let home = url.join("/").unwrap_or_else(|_| url.clone());
        let collector = collector.get_or_insert_with(|| Collector::new(home, Minimums::default(), Vec::new()));
        let led_here = numbers.entry(url.to_string()).or_default();
        led_here.push(number);
        // Several links can lead to one page, which counts once.
        if led_here.len() == 1 {
            add(collector, result, &url, request.is_site);
        }
    }
    let Some(mut collector) = collector else { return (Site::default(), numbers) };
    for note in &request.notes {
        collector.add_note(note.clone());
    }
    (collector.finish(), numbers)
}

fn address_of(result: &UrlResult) -> Option<Url> {
    let written = match result {
        UrlResult::Page(page) => &page.final_url,
        UrlResult::Failure(failure) => &failure.url,
    };
    let mut url = address::parse_local(written).ok()?;
    url.set_fragment(None);
    Some(url)
}

fn add(collector: &mut Collector, result: UrlResult, url: &Url, is_site: bool) {
    match result {
        UrlResult::Page(page) => collector.add_report(page_report::from_result(*page, url.clone())),
        UrlResult::Failure(failure) if is_site && failure.error.code == ErrorCode::UnsupportedContentType => {
            collector.add_skipped();
        }
        UrlResult::Failure(failure) => collector.add_failure(url, failure.error, None),
    }
}

//! The sentences that the reports share.

use urlmeta_model::text::{escape, excerpt, printable};
use urlmeta_rules::platforms;
use urlmeta_rules::registry::Subject;

use crate::outcome::{Finding, Stop, Summary};

const MAX_VALUE_CHARS: usize = 300;
const MAX_NEW_PAGES_SHOWN: usize = 5;

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `Preview score: mean 78, lowest 43`.
pub fn preview_score(summary: &Summary) -> Option<String> {
    let (mean, lowest) = summary.mean_preview_score.zip(summary.lowest_preview_score)?;
    Some(format!("Preview score: mean {mean}, lowest {lowest}"))
}

/// `Failed: 12 pages, 1 error, 3 warnings, mean tag coverage 78`.
pub fn verdict(summary: &Summary) -> String {
    let word = match (summary.passed, summary.partial) {
        (true, false) => "Passed",
        (true, true) => "Passed (partial)",
        (false, false) => "Failed",
        (false, true) => "Failed (partial)",
    };
    let mut parts =
        vec![counted(summary.pages, "page"), counted(summary.errors, "error"), counted(summary.warnings, "warning")];
    if let Some(score) = summary.mean_score {
        parts.push(format!("mean tag coverage {score}"));
    }
    if summary.skipped > 0 {
        parts.push(format!("{} skipped", summary.skipped));
    }
    if summary.ignored > 0 {
        parts.push(format!("{} ignored", summary.ignored));
    }
    if summary.has_baseline && summary.passed {
        parts.push("nothing new that fails".into());
    }
    format!("{word}: {}", parts.join(", "))
}

/// The preview score and the verdict, on one line.
pub fn headline(summary: &Summary) -> String {
    match preview_score(summary) {
        Some(score) => format!("{score}. {}", verdict(summary)),
        None => verdict(summary),
    }
}

pub fn partial(summary: &Summary) -> Option<&'static str> {
    summary.stopped_by.map(|stop| match stop {
        Stop::MaxPages => "This report is partial: the site has more pages than --max-pages allows.",
        Stop::SiteDown => "This report is partial: the site stopped answering.",
        Stop::Interrupt => "This report is partial: the check was interrupted.",
    })
}

pub fn new_rules(summary: &Summary) -> Option<String> {
    if summary.new_rules.is_empty() {
        return None;
    }
    Some(format!(
        "The baseline is older than these rules, so their findings fail no gate until --update-baseline: {}.",
        summary.new_rules.join(", ")
    ))
}

/// What a reader must know of the whole report.
pub fn notes(summary: &Summary) -> Vec<String> {
    partial(summary).map(str::to_owned).into_iter().chain(new_rules(summary)).collect()
}

/// The value at fault, unless the message or the list of pages shows it already.
pub fn value(finding: &Finding<'_>) -> Option<String> {
    let is_shown = finding.message.contains(finding.value) || finding.pages.binary_search(&finding.value).is_ok();
    if is_shown { None } else { Some(excerpt(finding.value, MAX_VALUE_CHARS)) }
}

/// A fix's sentences, and the lines to paste that follow them.
pub fn split_fix(fix: &str) -> (&str, &str) {
    fix.split_once('\n').unwrap_or((fix, ""))
}

/// `500 pages, 2 new`.
pub fn extent(finding: &Finding<'_>) -> String {
    let noun = if finding.subject == Subject::Sitemap.as_str() { "sitemap" } else { "page" };
    let pages = counted(finding.count, noun);
    match finding.new_pages.as_ref().map(Vec::len) {
        None => pages,
        Some(0) => format!("{pages}, in the baseline"),
        Some(new) => format!("{pages}, {new} new"),
    }
}

pub fn platform_names(finding: &Finding<'_>) -> Option<String> {
    names_of(&finding.platforms)
}

pub fn names_of(ids: &[impl AsRef<str>]) -> Option<String> {
    let names: Vec<&str> = ids.iter().filter_map(|id| Some(platforms::by_id(id.as_ref())?.name)).collect();
    match names.len() {
        0 => None,
        all if all == platforms::ALL.len() => Some("every platform".into()),
        _ => Some(names.join(", ")),
    }
}

/// The pages to show, each with its own message where that is known and differs; and how many more there are.
pub fn examples<'a>(finding: &Finding<'a>) -> (Vec<(&'a str, Option<&'a str>)>, usize) {
    let message = |page: &str| {
        let example = finding.examples.iter().find(|example| example.page == page)?;
        Some(example.message).filter(|message| *message != finding.message)
    };
    // New damage is what someone has to look for.
    let pages: Vec<&str> = match finding.new_pages.as_ref().filter(|new| !new.is_empty() && new.len() < finding.count) {
        Some(new) => new.iter().copied().take(MAX_NEW_PAGES_SHOWN).collect(),
        None => finding.examples.iter().map(|example| example.page).collect(),
    };
    (pages.iter().map(|&page| (page, message(page))).collect(), finding.count - pages.len())
}

/// Text for HTML or XML, which also forbids these two characters.
pub fn markup(text: &str) -> String {
    escape(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

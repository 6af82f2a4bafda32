//! JUnit XML: a test case for the check itself, and one for each finding.

use super::listing::{Listing, ListingSize};
use urlmeta_model::runners;

use super::words::{self, markup};
use crate::finding::Finding;
use crate::outcome::Outcome;

const ROOM: ListingSize = ListingSize { values: 100, pages_of_value: 10, pages_of_only_value: 100, lines: usize::MAX };

struct TestCase {
    class: &'static str,
    name: String,
    fails: bool,
    message: String,
    /// What follows the message in the case's text.
    details: Vec<String>,
}

pub fn render(outcome: &Outcome<'_>) -> String {
    let mut cases = vec![case_of_check(outcome)];
    cases.extend(outcome.findings.iter().map(case_of_finding));
    let failures = cases.iter().filter(|case| case.fails).count();
    let counts = format!("tests=\"{}\" failures=\"{failures}\" errors=\"0\"", cases.len());
    let cases: String = cases.iter().map(element).collect();
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"urlmeta\" {counts}>\n  <testsuite name=\"{}\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n",
        markup(&outcome.summary.target)
    );
    runners::defuse(&xml, runners::as_reference)
}

fn case_of_finding(finding: &Finding<'_>) -> TestCase {
    let mut details = vec![format!("Impact: {}", finding.impact)];
    details.extend(format!("Fix: {}", finding.fix).lines().map(str::to_owned));
    let listing = Listing::new(finding, ROOM);
    for entry in &listing.entries {
        if !entry.value.is_empty() {
            let file = entry.file.map(|file| format!(" in {file}")).unwrap_or_default();
            details.push(format!("At fault: {}{file}", entry.value));
        }
        for line in &entry.pages {
            let pointer = line.pointer().map(|(words, name)| format!(" {words} {name}")).unwrap_or_default();
            details.push(format!("  {}{pointer}", line.place.page));
        }
        if entry.more_pages > 0 {
            details.push(format!("  and {} more", entry.more_pages));
        }
    }
    details.extend(listing.rest());
    TestCase {
        class: finding.rule,
        name: format!("{} ({})", finding.title, finding.level),
        fails: finding.fails,
        message: format!("{}: {}", words::extent(finding), finding.message),
        details,
    }
}

/// It fails only where no finding explains why the check did.
fn case_of_check(outcome: &Outcome<'_>) -> TestCase {
    let summary = &outcome.summary;
    TestCase {
        class: "check",
        name: "The site was checked".to_owned(),
        fails: !summary.passed && !outcome.findings.iter().any(|finding| finding.fails),
        message: words::headline(summary),
        details: words::notes(outcome),
    }
}

fn element(case: &TestCase) -> String {
    let class = case.class;
    let message = markup(&case.message);
    let mut text = message.clone();
    for line in &case.details {
        text += "\n";
        text += &markup(line);
    }
    let body = if case.fails {
        format!("<failure type=\"{class}\" message=\"{message}\">{text}</failure>")
    } else {
        format!("<system-out>{text}</system-out>")
    };
    let name = markup(&case.name);
    format!("    <testcase classname=\"urlmeta.{class}\" name=\"{name}\">\n      {body}\n    </testcase>\n")
}

//! JUnit XML: a test case for the check itself, and one for each finding.

use super::words::{self, markup};
use crate::outcome::{Finding, Outcome};

const MAX_PAGES_LISTED: usize = 100;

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
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"urlmeta\" {counts}>\n  <testsuite name=\"{}\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n",
        markup(&outcome.summary.target)
    )
}

fn case_of_finding(finding: &Finding<'_>) -> TestCase {
    let pages = finding.new_pages.as_ref().filter(|new| !new.is_empty()).unwrap_or(&finding.pages);
    let mut details = vec![format!("Impact: {}", finding.impact)];
    if let Some(value) = words::value(finding) {
        details.push(format!("At fault: {value}"));
    }
    details.extend(format!("Fix: {}", finding.fix).lines().map(str::to_owned));
    details.extend(pages.iter().take(MAX_PAGES_LISTED).map(|&page| page.to_owned()));
    if pages.len() > MAX_PAGES_LISTED {
        details.push(format!("and {} more", pages.len() - MAX_PAGES_LISTED));
    }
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
        details: words::notes(summary),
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

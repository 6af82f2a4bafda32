//! JUnit XML: a test case for each finding, and one for the check itself.

use super::words::{self, markup};
use crate::check::outcome::Outcome;

const MAX_PAGES_LISTED: usize = 100;

pub fn render(outcome: &Outcome<'_>) -> String {
    let summary = &outcome.summary;
    let (mut cases, mut failures) = (String::new(), 0);
    let mut case = |class: &str, name: &str, fails: bool, message: &str, lines: Vec<String>| {
        let text = lines.iter().map(|line| markup(line)).collect::<Vec<_>>().join("\n");
        let body = match fails {
            true => format!("<failure type=\"{class}\" message=\"{}\">{text}</failure>", markup(message)),
            false => format!("<system-out>{text}</system-out>"),
        };
        failures += usize::from(fails);
        cases += &format!(
            "    <testcase classname=\"urlmeta.{class}\" name=\"{}\">\n      {body}\n    </testcase>\n",
            markup(name)
        );
    };
    for finding in &outcome.findings {
        let message = format!("{}: {}", words::extent(finding), finding.message);
        let pages = finding.new_pages.as_ref().filter(|new| !new.is_empty()).unwrap_or(&finding.pages);
        let mut lines = vec![message.clone(), format!("Fix: {}", finding.fix)];
        lines.extend(pages.iter().take(MAX_PAGES_LISTED).map(|&page| page.to_owned()));
        lines.extend(pages.len().checked_sub(MAX_PAGES_LISTED + 1).map(|more| format!("and {} more", more + 1)));
        case(finding.rule, &format!("{} ({})", finding.title, finding.level), finding.fails, &message, lines);
    }
    let verdict = words::verdict(summary);
    let is_unexplained = !summary.passed && !outcome.findings.iter().any(|finding| finding.fails);
    let lines = [Some(verdict.as_str()), words::partial(summary)].into_iter().flatten().map(str::to_owned).collect();
    case("check", "The site was checked", is_unexplained, &verdict, lines);

    let counts = format!("tests=\"{}\" failures=\"{failures}\" errors=\"0\"", outcome.findings.len() + 1);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"urlmeta\" {counts}>\n  <testsuite name=\"{}\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n",
        markup(&summary.target)
    )
}

//! The report for a terminal.

use urlmeta_model::text::printable;
use urlmeta_report::formats::words;
use urlmeta_report::outcome::Outcome;

use crate::output::sheet::Sheet;
use crate::output::style::{self, ERROR, FAINT, GOOD, NOTE, PLAIN, STRONG, WARNING};

pub fn render(outcome: &Outcome<'_>) -> String {
    let mut sheet = Sheet::for_stdout();
    for finding in &outcome.findings {
        let style = style::of_level(finding.level);
        sheet.line(format!(
            "{style}{}{style:#} {STRONG}{}{STRONG:#} {FAINT}{}, {}{FAINT:#}",
            finding.level,
            printable(&finding.title),
            finding.rule,
            words::extent(finding)
        ));
        if finding.new_pages.as_ref().is_none_or(|new| !new.is_empty()) {
            sheet.wrapped("  ", 2, PLAIN, finding.message);
            sheet.wrapped(&format!("  {GOOD}Fix{GOOD:#} "), 6, PLAIN, finding.fix);
            if let Some(names) = words::platform_names(finding) {
                sheet.wrapped("  On  ", 6, FAINT, &names);
            }
            let (examples, more) = words::examples(finding);
            for (page, message) in examples {
                sheet.line(format!("    {NOTE}{}{NOTE:#}", printable(page)));
                if let Some(message) = message {
                    sheet.wrapped("      ", 6, FAINT, message);
                }
            }
            if more > 0 {
                sheet.line(format!("    {FAINT}and {more} more{FAINT:#}"));
            }
        }
        sheet.line("");
    }
    if let Some(note) = words::partial(&outcome.summary) {
        sheet.wrapped("", 0, WARNING, note);
    }
    sheet.wrapped("", 0, if outcome.summary.passed { GOOD } else { ERROR }, &words::verdict(&outcome.summary));
    sheet.text
}

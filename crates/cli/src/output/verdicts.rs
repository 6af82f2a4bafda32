//! The platforms' verdicts for a person to read.

use std::cmp::Reverse;

use urlmeta_model::{TodoItem, Verdict, Verdicts};
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::todo::{self, Standing};

use super::sheet::Sheet;
use super::style::{self, ERROR, FAINT, GOOD, NOTE, PLAIN, STRONG, WARNING};

const NAME_WIDTH: usize = 14;
const CARD_WIDTH: usize = 8;
const TEXT_COLUMN: usize = 4 + NAME_WIDTH + 1 + CARD_WIDTH + 1;
const LABEL_WIDTH: usize = 12;

/// `told` are the items above, which are only named here.
pub(super) fn write(sheet: &mut Sheet, verdicts: &Verdicts, told: &[&TodoItem], in_full: bool) {
    let shown = || platforms::ALL.iter().filter_map(|&platform| Some((platform, verdicts.get(platform.id)?)));
    if in_full {
        for (platform, verdict) in shown() {
            whole(sheet, platform, verdict, told);
        }
        return;
    }
    sheet.line("");
    for (platform, verdict) in shown() {
        summary(sheet, platform, verdict, told);
    }
    let with_findings = shown().filter(|(_, verdict)| !verdict.findings.is_empty());
    if let Some((platform, _)) = with_findings.min_by_key(|(_, verdict)| Reverse(Standing::from_verdict(verdict))) {
        sheet.line("");
        sheet.wrapped(
            "  ",
            2,
            FAINT,
            &format!("For a card and its sources, name a platform: --platform {}", platform.id),
        );
    }
}

fn summary(sheet: &mut Sheet, platform: &Platform, verdict: &Verdict, told: &[&TodoItem]) {
    let mut rules: Vec<&str> = Vec::new();
    for item in told {
        let is_its_own = item.platforms.iter().any(|id| id == platform.id);
        if (is_its_own || todo::spoils_every_card(item)) && !rules.contains(&item.rule.as_str()) {
            rules.push(&item.rule);
        }
    }
    let (style, mark) = match Standing::among(verdict, told) {
        Standing::Fine => (GOOD, '✓'),
        Standing::Unchecked => (NOTE, '?'),
        Standing::Flawed => (WARNING, '!'),
        Standing::Broken => (ERROR, '✗'),
    };
    let lead =
        format!("  {style}{mark}{style:#} {:NAME_WIDTH$} {NOTE}{:CARD_WIDTH$}{NOTE:#} ", platform.name, verdict.card);
    if rules.is_empty() {
        sheet.wrapped(&lead, TEXT_COLUMN, FAINT, "fine");
    } else {
        sheet.wrapped(&lead, TEXT_COLUMN, PLAIN, &rules.join(", "));
    }
}

fn whole(sheet: &mut Sheet, platform: &Platform, verdict: &Verdict, told: &[&TodoItem]) {
    sheet.line(format!("\n  {STRONG}{}{STRONG:#} {NOTE}card: {}{NOTE:#}", platform.name, verdict.card));
    let row = |sheet: &mut Sheet, label: &str, style, text: &str| {
        sheet.wrapped(&format!("    {label:LABEL_WIDTH$} "), LABEL_WIDTH + 5, style, text);
    };
    for (part, value) in [("title", &verdict.title), ("description", &verdict.description), ("image", &verdict.image)] {
        if let Some(tag) = verdict.tags.get(part) {
            row(sheet, part, PLAIN, &format!("{value} ({tag})"));
        }
    }
    if let Some(crawl) = &verdict.crawl {
        let status = crawl.status.map_or("No answer".to_owned(), |status| format!("Status {status}"));
        row(sheet, "request", FAINT, &format!("{status} for {}", crawl.user_agent));
    }
    for finding in &verdict.findings {
        let style = style::for_impact(finding.impact);
        let lead = format!("    {style}{:LABEL_WIDTH$}{style:#} ", todo::label(finding.rule.as_str(), finding.impact));
        let is_told = told.iter().any(|item| item.message == finding.message);
        let text = if is_told { finding.rule.to_string() } else { format!("{}: {}", finding.rule, finding.message) };
        sheet.wrapped(&lead, LABEL_WIDTH + 5, PLAIN, &text);
        row(sheet, "", FAINT, &format!("{} ({})", finding.source.url, finding.source.grade));
    }
    row(sheet, "refresh", FAINT, &verdict.refresh);
    verdict.notes.iter().for_each(|note| row(sheet, "note", FAINT, note));
}

//! The platforms' verdicts for a person to read.

use urlmeta_model::{Finding, Level, Verdict, Verdicts};
use urlmeta_rules::platforms::{self, Platform};

use super::sheet::Sheet;
use super::style::{self, ERROR, FAINT, GOOD, NOTE, PLAIN, STRONG, WARNING};

const NAME_WIDTH: usize = 14;
const CARD_WIDTH: usize = 8;
const TEXT_COLUMN: usize = 4 + NAME_WIDTH + 1 + CARD_WIDTH + 1;
const LABEL_WIDTH: usize = 12;

pub(super) fn write(sheet: &mut Sheet, verdicts: &Verdicts, in_full: bool) {
    let shown = || platforms::ALL.iter().filter_map(|&platform| Some((platform, verdicts.get(platform.id)?)));
    if in_full {
        return shown().for_each(|(platform, verdict)| whole(sheet, platform, verdict));
    }
    sheet.line("");
    for (platform, verdict) in shown() {
        let rules = verdict.rules();
        let (style, text) = if rules.is_empty() { (FAINT, "fine".to_owned()) } else { (PLAIN, rules.join(", ")) };
        sheet.wrapped(&lead(platform, verdict), TEXT_COLUMN, style, &text);
    }
    // One cause usually hits several platforms, so each is explained once.
    let mut explained: Vec<&Finding> = Vec::new();
    for finding in shown().flat_map(|(_, verdict)| &verdict.findings).filter(|finding| finding.level == Level::Error) {
        let is_alike = |other: &Finding| {
            (other.rule, other.level, &other.subject) == (finding.rule, finding.level, &finding.subject)
        };
        if !explained.iter().any(|known| is_alike(known)) {
            explained.push(finding);
            let hit: Vec<&str> = shown()
                .filter(|(_, verdict)| verdict.findings.iter().any(is_alike))
                .map(|(platform, _)| platform.name)
                .collect();
            sheet.line(format!("\n  {ERROR}error{ERROR:#} {FAINT}{}{FAINT:#}", finding.rule));
            sheet.wrapped("    ", 4, PLAIN, &format!("{} {}", finding.message, finding.fix));
            if hit.len() > 1 {
                sheet.wrapped("    ", 4, FAINT, &format!("Also on {}.", hit[1..].join(", ")));
            }
        }
    }
    if let Some((platform, _)) =
        shown().filter(|(_, verdict)| verdict.worst().is_some()).min_by_key(|(_, verdict)| verdict.worst())
    {
        sheet.line("");
        sheet.wrapped("  ", 2, FAINT, &format!("For reasons and sources, name a platform: --platform {}", platform.id));
    }
}

fn lead(platform: &Platform, verdict: &Verdict) -> String {
    let (style, mark) = match verdict.worst() {
        None => (GOOD, '✓'),
        Some(Level::Warning) => (WARNING, '!'),
        Some(Level::Error) => (ERROR, '✗'),
    };
    format!("  {style}{mark}{style:#} {:NAME_WIDTH$} {NOTE}{:CARD_WIDTH$}{NOTE:#} ", platform.name, verdict.card)
}

fn whole(sheet: &mut Sheet, platform: &Platform, verdict: &Verdict) {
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
        let style = style::of_level(finding.level);
        let lead = format!("    {style}{:LABEL_WIDTH$}{style:#} ", finding.level);
        sheet.wrapped(&lead, LABEL_WIDTH + 5, PLAIN, &format!("{}: {} {}", finding.rule, finding.message, finding.fix));
        row(sheet, "", FAINT, &format!("{} ({})", finding.source.url, finding.source.grade));
    }
    row(sheet, "refresh", FAINT, &verdict.refresh);
    verdict.notes.iter().for_each(|note| row(sheet, "note", FAINT, note));
}

//! Markdown, for a pull request or a job summary.

use urlmeta_model::text::printable;

use super::words;
use crate::outcome::Outcome;

pub fn render(outcome: &Outcome<'_>) -> String {
    let summary = &outcome.summary;
    let mut text = format!("# Link previews of {}\n\n**{}**\n", code(&summary.target), words::verdict(summary));
    if let Some(note) = words::partial(summary) {
        text += &format!("\n> {note}\n");
    }
    for finding in &outcome.findings {
        text += &format!(
            "\n## {}\n\n**{}** `{}`: {}",
            plain(&finding.title),
            finding.level,
            finding.rule,
            words::extent(finding)
        );
        if let Some(names) = words::platform_names(finding) {
            text += &format!(", on {names}");
        }
        text += &format!("\n\n{}\n\n**Fix:** {}", plain(finding.message), plain(finding.fix));
        if let Some(source) = finding.source {
            text += &format!(" ([{}]({}))", source.grade, source.url);
        }
        text += "\n\n";
        let (examples, more) = words::examples(finding);
        for (page, message) in examples {
            text += &format!(
                "- {}{}\n",
                code(page),
                message.map_or(String::new(), |message| format!(": {}", plain(message)))
            );
        }
        if more > 0 {
            text += &format!("- and {more} more\n");
        }
    }
    text
}

/// Text that can start no markup, link, mention or formula.
fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => escaped.extend(['\\', c]),
            // Forges find mentions and issue numbers after rendering, where an escape is gone; a word joiner is not.
            '@' | '#' => escaped.extend([c, '\u{2060}']),
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

fn code(address: &str) -> String {
    format!("`{}`", printable(address).replace('`', "%60").replace('<', "%3C"))
}

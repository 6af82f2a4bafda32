//! One HTML file that needs no network and runs no script.

use super::words::{self, counted, markup};
use crate::outcome::{Finding, Outcome};

const STYLES: &str = include_str!("report.css");
const MAX_PAGES_LISTED: usize = 1000;

pub fn render(outcome: &Outcome<'_>) -> String {
    let summary = &outcome.summary;
    let target = markup(&summary.target);
    let figure = |value: String, label: &str| format!("<div><dt>{label}</dt><dd>{value}</dd></div>");
    let figures = [
        figure(summary.pages.to_string(), "Pages checked"),
        figure(summary.errors.to_string(), "Errors"),
        figure(summary.warnings.to_string(), "Warnings"),
        figure(summary.mean_score.map_or("–".into(), |score| score.to_string()), "Mean score of 100"),
    ];
    let (tone, word) = if summary.passed { ("good", "Passed") } else { ("error", "Failed") };
    let partial =
        words::partial(summary).map(|note| format!("<p class=\"notice warning\">{note}</p>")).unwrap_or_default();
    let findings: String = outcome.findings.iter().map(finding).collect();
    let introduction = match outcome.findings.len() {
        0 => "Nothing was found.",
        _ => {
            "Each finding is one cause, worst first. An error loses a preview or its picture, or sends it astray; a warning only spoils it."
        }
    };
    let rows: String = outcome
        .lowest_scores
        .iter()
        .map(|low| format!("<tr><td>{}</td><td>{}</td></tr>", low.score, link(low.page)))
        .collect();
    let lowest = match rows.as_str() {
        "" => String::new(),
        rows => format!(
            "<section><h2>Lowest scores</h2><table><tr><th>Score</th><th>Page</th></tr>{rows}</table></section>"
        ),
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Link previews of {target}</title>
<style>
{STYLES}</style>
</head>
<body>
<main>
<header><p>Link previews of</p><h1>{target} <span class="badge {tone}">{word}</span></h1></header>
{partial}<dl>{}</dl>
<p class="faint">{introduction}</p>
{findings}{lowest}
<p class="faint">Written by urlmeta {}.</p>
</main>
</body>
</html>
"#,
        figures.concat(),
        env!("CARGO_PKG_VERSION")
    )
}

fn finding(finding: &Finding<'_>) -> String {
    let mut html = format!(
        "<section class=\"{level}\">\n<h2><span class=\"badge {level}\">{level}</span> {}</h2>\n<p class=\"faint\">{}{} · <code>{}</code></p>\n<p>{}</p>\n",
        markup(&finding.title),
        words::extent(finding),
        words::platform_names(finding).map(|names| format!(" · on {names}")).unwrap_or_default(),
        finding.rule,
        markup(finding.message),
        level = finding.level,
    );
    let source =
        finding.source.map(|source| format!(" <a href=\"{}\">Source ({})</a>", markup(&source.url), source.grade));
    html += &format!(
        "<p class=\"notice good\"><strong>Fix:</strong> {}{}</p>\n<ul>",
        markup(finding.fix),
        source.unwrap_or_default()
    );
    let (examples, more) = words::examples(finding);
    for (page, message) in examples {
        let message = message.map(|message| format!("<br><span class=\"faint\">{}</span>", markup(message)));
        html += &format!("<li>{}{}</li>", link(page), message.unwrap_or_default());
    }
    html += "</ul>\n";
    if more > 0 {
        let pages: String =
            finding.pages.iter().take(MAX_PAGES_LISTED).map(|page| format!("<li>{}</li>", link(page))).collect();
        let extent = if finding.count > MAX_PAGES_LISTED { "The first" } else { "All" };
        html += &format!(
            "<details><summary>{extent} {}</summary><ul>{pages}</ul></details>\n",
            counted(finding.count.min(MAX_PAGES_LISTED), "page")
        );
    }
    if let Some((snippet, example)) = finding.snippet.zip(finding.examples.first()) {
        let lines: Vec<String> = snippet.lines().map(markup).collect();
        html += &format!(
            "<details><summary>Tags to add to {}</summary><pre>{}</pre></details>\n",
            markup(example.page),
            lines.join("\n")
        );
    }
    html + "</section>\n"
}

fn link(page: &str) -> String {
    let is_web = page.starts_with("http://") || page.starts_with("https://");
    if is_web { format!("<a href=\"{0}\">{0}</a>", markup(page)) } else { markup(page) }
}

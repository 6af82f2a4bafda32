//! One HTML file that needs no network and runs no script.

use super::words::{self, counted, markup};
use crate::outcome::{Finding, Outcome, Score};

const STYLES: &str = include_str!("report.css");
const MAX_PAGES_LISTED: usize = 1000;

pub fn render(outcome: &Outcome<'_>) -> String {
    let summary = &outcome.summary;
    let target = markup(&summary.target);
    let figure = |value: String, label: &str| format!("<div><dt>{label}</dt><dd>{value}</dd></div>");
    let score = |score: Option<usize>| score.map_or("–".into(), |score| score.to_string());
    let figures = [
        figure(score(summary.mean_preview_score), "Mean preview score"),
        figure(score(summary.lowest_preview_score.map(usize::from)), "Lowest preview score"),
        figure(summary.pages.to_string(), "Pages checked"),
        figure(summary.errors.to_string(), "Errors"),
        figure(summary.warnings.to_string(), "Warnings"),
        figure(score(summary.mean_score), "Mean tag coverage"),
    ];
    let (tone, word) = if summary.passed { ("good", "Passed") } else { ("error", "Failed") };
    let notes: String =
        words::notes(summary).iter().map(|note| format!("<p class=\"notice warning\">{note}</p>")).collect();
    let (folded, shown): (Vec<_>, Vec<_>) = outcome.findings.iter().partition(|finding| finding.is_folded());
    let introduction = if shown.is_empty() {
        "Nothing is broken or flawed."
    } else {
        "Each finding is one cause, worst first. Broken means that a card or its picture is lost or wrong; flawed, that it shows poorly or is at risk."
    };
    let mut findings: String = shown.into_iter().map(finding).collect();
    if !folded.is_empty() {
        findings +=
            &format!("<details class=\"folded\"><summary>{}</summary>\n", counted(folded.len(), "cosmetic finding"));
        findings.extend(folded.into_iter().map(finding));
        findings += "</details>\n";
    }
    let lowest = table("Lowest preview scores", &outcome.lowest_preview_scores)
        + &table("Lowest tag coverage", &outcome.lowest_scores);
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
{notes}<dl>{}</dl>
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

fn table(heading: &str, scores: &[Score<'_>]) -> String {
    if scores.is_empty() {
        return String::new();
    }
    let rows: String =
        scores.iter().map(|low| format!("<tr><td>{}</td><td>{}</td></tr>", low.score, link(low.page))).collect();
    format!("<section><h2>{heading}</h2><table><tr><th>Score</th><th>Page</th></tr>{rows}</table></section>")
}

fn finding(finding: &Finding<'_>) -> String {
    let mut html = format!(
        "<section class=\"{impact}\">\n<h2><span class=\"badge {impact}\">{}</span> {}</h2>\n<p class=\"faint\">{}{} · {} <code>{}</code></p>\n<p>{}</p>\n",
        finding.label(),
        markup(&finding.title),
        words::extent(finding),
        words::platform_names(finding).map(|names| format!(" · on {names}")).unwrap_or_default(),
        finding.level,
        finding.rule,
        markup(finding.message),
        impact = finding.impact,
    );
    if let Some(value) = words::value(finding) {
        html += &format!("<p class=\"faint\">At fault: <code>{}</code></p>\n", markup(&value));
    }
    let source =
        finding.source.map(|source| format!(" <a href=\"{}\">Source ({})</a>", markup(&source.url), source.grade));
    let (fix, lines) = words::split_fix(finding.fix);
    html +=
        &format!("<p class=\"notice good\"><strong>Fix:</strong> {}{}</p>\n", markup(fix), source.unwrap_or_default());
    if !lines.is_empty() {
        html += &preformatted(lines);
    }
    html += "<ul>";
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
        html += &format!(
            "<details><summary>Tags to add to {}</summary>{}</details>\n",
            markup(example.page),
            preformatted(snippet)
        );
    }
    html + "</section>\n"
}

fn preformatted(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(markup).collect();
    format!("<pre>{}</pre>", lines.join("\n"))
}

fn link(page: &str) -> String {
    let is_web = page.starts_with("http://") || page.starts_with("https://");
    if is_web { format!("<a href=\"{0}\">{0}</a>", markup(page)) } else { markup(page) }
}

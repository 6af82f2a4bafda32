//! One HTML file that needs no network and runs no script.

use urlmeta_rules::score::Band;

use super::html_card::{self, Pictures};
use super::listing::{Listing, Room};
use urlmeta_model::runners;

use super::words::{self, counted, markup};
use crate::finding::Finding;
use crate::outcome::{Outcome, Score, Summary};

const STYLES: &str = include_str!("report.css");
const LONG: Room = Room { values: 1000, pages_of_value: 20, pages_of_only_value: 1000 };

pub fn render(outcome: &Outcome<'_>, pictures: &Pictures) -> String {
    let summary = &outcome.summary;
    let target = markup(&summary.target);
    let (tone, word) = if summary.passed { ("good", "Passed") } else { ("error", "Failed") };
    let notes: String = words::notes(outcome)
        .iter()
        .map(|note| format!("<p class=\"notice warning\">{}</p>\n", markup(note)))
        .collect();
    let (folded, shown): (Vec<_>, Vec<_>) = outcome.findings.iter().partition(|finding| finding.is_folded());
    let mut findings = String::new();
    for (index, finding) in shown.iter().enumerate() {
        findings += &section(index, finding, pictures);
    }
    if !folded.is_empty() {
        findings +=
            &format!("<details class=\"folded\"><summary>{}</summary>\n", counted(folded.len(), "cosmetic finding"));
        for (index, finding) in folded.iter().enumerate() {
            findings += &section(shown.len() + index, finding, pictures);
        }
        findings += "</details>\n";
    }
    let lowest = table("Lowest preview scores", &outcome.lowest_preview_scores)
        + &table("Lowest tag coverage", &outcome.lowest_scores);
    let html = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Link previews of {target}</title>
<style>
{STYLES}{picture_styles}</style>
</head>
<body>
<main>
<header><p>Link previews of</p><h1>{target} <span class="badge {tone}">{word}</span></h1></header>
<div class="lead">{score}{to_do}</div>
{notes}{findings}{lowest}
<p class="faint">Written by urlmeta {version}.</p>
</main>
</body>
</html>
"#,
        score = score(summary),
        to_do = to_do(&shown),
        version = env!("CARGO_PKG_VERSION"),
        picture_styles = pictures.styles(),
    );
    runners::defuse(&html, runners::as_reference)
}

fn score(summary: &Summary) -> String {
    let shown = |score: Option<usize>| score.map_or("–".into(), |score| score.to_string());
    let tone = match summary.mean_preview_score.map(|score| Band::of(score as u8)) {
        Some(Band::Good) => "good",
        Some(Band::Fair) => "warning",
        Some(Band::Poor) | None => "error",
    };
    let figures = [
        ("Lowest page", shown(summary.lowest_preview_score.map(usize::from))),
        ("Pages checked", summary.pages.to_string()),
        ("Errors", summary.errors.to_string()),
        ("Warnings", summary.warnings.to_string()),
        ("Mean tag coverage", shown(summary.mean_score)),
    ];
    format!(
        "<section><h2>Preview score</h2><p class=\"score {tone}\"><strong>{}</strong> mean, of 100</p><dl>{}</dl></section>\n",
        shown(summary.mean_preview_score),
        figures.map(|(label, value)| format!("<dt>{label}</dt><dd>{value}</dd>")).concat()
    )
}

fn to_do(findings: &[&Finding<'_>]) -> String {
    if findings.is_empty() {
        return "<section><h2>To do</h2><p>Nothing is broken or flawed.</p></section>\n".to_owned();
    }
    let mut items = String::new();
    for (index, finding) in findings.iter().enumerate() {
        items += &format!(
            "<li>{} <a href=\"#finding-{index}\">{}</a> <span class=\"faint\">{}</span></li>\n",
            badge(finding),
            markup(finding.title),
            words::extent(finding)
        );
    }
    let key = "Each is one cause, worst first. Broken means that a card or its picture is lost or wrong; flawed, that it shows poorly or is at risk.";
    format!("<section><h2>To do</h2><ol>\n{items}</ol><p class=\"faint\">{key}</p></section>\n")
}

fn badge(finding: &Finding<'_>) -> String {
    format!("<span class=\"badge {}\">{}</span>", finding.impact, finding.label())
}

fn table(heading: &str, scores: &[Score<'_>]) -> String {
    if scores.is_empty() {
        return String::new();
    }
    let rows: String =
        scores.iter().map(|low| format!("<tr><td>{}</td><td>{}</td></tr>", low.score, link(low.page))).collect();
    format!("<section><h2>{heading}</h2><table><tr><th>Score</th><th>Page</th></tr>{rows}</table></section>")
}

fn section(index: usize, finding: &Finding<'_>, pictures: &Pictures) -> String {
    let mut html = format!(
        "<section id=\"finding-{index}\" class=\"{}\">\n<h2>{} {}</h2>\n<p class=\"faint\">{}{} · {} <code>{}</code></p>\n",
        finding.impact,
        badge(finding),
        markup(finding.title),
        words::extent(finding),
        words::platform_names(finding).map(|names| format!(" · on {names}")).unwrap_or_default(),
        finding.level,
        finding.rule,
    );
    let card =
        finding.card.zip(finding.examples.first()).map(|(card, first)| html_card::render(card, first.page, pictures));
    html += &format!("<div class=\"cause\"><div>{}</div>{}</div>\n", advice(finding), card.unwrap_or_default());
    let short = Listing::of(finding, Room::SHORT);
    html += &list(&short);
    if !short.is_whole() {
        html +=
            &format!("<details><summary>The longer list</summary>{}</details>\n", list(&Listing::of(finding, LONG)));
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

fn advice(finding: &Finding<'_>) -> String {
    let source =
        finding.source.map(|source| format!(" <a href=\"{}\">Source ({})</a>", markup(&source.url), source.grade));
    let (fix, lines) = words::split_fix(finding.fix);
    let mut html = format!(
        "<p>{}</p>\n<p class=\"notice good\"><strong>Fix:</strong> {}{}</p>\n",
        markup(finding.message),
        markup(fix),
        source.unwrap_or_default()
    );
    if !lines.is_empty() {
        html += &preformatted(lines);
    }
    html
}

fn list(listing: &Listing<'_>) -> String {
    let mut html = String::from("<div class=\"places\">");
    for entry in &listing.entries {
        if !entry.value.is_empty() {
            let file = entry.file.map(|file| format!(" <span class=\"faint\">in {}</span>", markup(file)));
            html += &format!("<p>At fault: <code>{}</code>{}</p>", markup(&entry.value), file.unwrap_or_default());
        }
        html += "<ul>";
        for line in &entry.pages {
            html += &format!("<li>{}", link(line.place.page));
            if let Some((words, name)) = line.pointer() {
                html += &format!(" <span class=\"faint\">{words} {}</span>", link(name));
            }
            if let Some(message) = line.message {
                html += &format!("<br><span class=\"faint\">{}</span>", markup(message));
            }
            html += "</li>";
        }
        if entry.more_pages > 0 {
            html += &format!("<li class=\"faint\">and {} more</li>", entry.more_pages);
        }
        html += "</ul>\n";
    }
    if let Some(rest) = listing.rest() {
        html += &format!("<p class=\"faint\">{rest}</p>");
    }
    html + "</div>\n"
}

fn preformatted(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(markup).collect();
    format!("<pre>{}</pre>", lines.join("\n"))
}

fn link(page: &str) -> String {
    let is_web = page.starts_with("http://") || page.starts_with("https://");
    if is_web { format!("<a href=\"{0}\">{0}</a>", markup(page)) } else { markup(page) }
}

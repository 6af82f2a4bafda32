//! One HTML file that needs no network and runs no script. Its markup is in `templates`.

use std::fmt::{self, Display, Write};

use askama::Template;
use askama::filters::Escaper;
use url::Url;
use urlmeta_model::{Card as Layout, runners};
use urlmeta_rules::coverage::Band;

use super::html_card::Pictures;
use super::listing::{Listing, ListingSize};
use super::words;
use crate::finding::Finding;
use crate::outcome::{Outcome, SiteSummary};

const STYLES: &str = include_str!("../../templates/report.css");
const LONG: ListingSize =
    ListingSize { values: 1000, pages_of_value: 20, pages_of_only_value: 1000, lines: usize::MAX };

#[derive(Template)]
#[template(path = "report.html")]
struct HtmlReport<'a> {
    outcome: &'a Outcome<'a>,
    summary: &'a SiteSummary,
    shown: Vec<&'a Finding<'a>>,
    folded: Vec<&'a Finding<'a>>,
    pictures: &'a Pictures,
}

pub fn render(outcome: &Outcome<'_>, pictures: &Pictures) -> String {
    let (folded, shown) = outcome.findings.iter().partition(|finding| finding.is_folded());
    let report = HtmlReport { outcome, summary: &outcome.summary, shown, folded, pictures };
    runners::defuse(&report.to_string(), runners::as_reference)
}

impl HtmlReport<'_> {
    fn tone(&self) -> &'static str {
        match self.summary.mean_preview_score.map(|score| Band::for_score(score as u8)) {
            Some(Band::Good) => "good",
            Some(Band::Fair) => "warning",
            Some(Band::Poor) | None => "error",
        }
    }
}

fn figure(score: &Option<impl Display>) -> String {
    score.as_ref().map_or("–".to_owned(), ToString::to_string)
}

fn host_and_path(page: &str) -> (String, String) {
    match Url::parse(page) {
        Ok(url) => (url.host_str().unwrap_or_default().to_owned(), url.path().to_owned()),
        Err(_) => (String::new(), page.to_owned()),
    }
}

/// Escapes every value in the templates, as `askama.toml` says. The usual escaper lets control codes through.
#[derive(Clone, Copy)]
struct Markup;

impl Escaper for Markup {
    fn write_escaped_str<W: Write>(&self, mut output: W, text: &str) -> fmt::Result {
        output.write_str(&words::markup(text))
    }
}

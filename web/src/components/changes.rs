//! Says what was fixed and what is new since the inspection before.

use urlmeta_report::formats::words::counted;
use urlmeta_web_engine::messages::Summary;
use yew::prelude::*;

use super::messages::{notice, say};
use crate::changes::ResultChanges;
use crate::run::Run;

/// Titles, each with its number of pages.
type TitleCounts = Vec<(String, usize)>;

pub(super) fn view(run: &Run, summary: Option<&Summary>) -> Html {
    let compared: Vec<&ResultChanges> = run.arrived().filter_map(|(_, inspected)| inspected.changes.as_ref()).collect();
    if compared.is_empty() {
        return Html::default();
    }
    let (mut fixed, mut new) = summary.map(|summary| (summary.fixed.clone(), summary.new.clone())).unwrap_or_default();
    for changes in &compared {
        count(&mut fixed, &changes.fixed);
        count(&mut new, &changes.new);
    }
    if fixed.is_empty() && new.is_empty() {
        let links = counted(compared.len(), "link");
        return say("plain", &format!("Nothing is fixed and nothing is new on the {links} inspected again."));
    }
    let line = |tone: &'static str, label: &'static str, tally: TitleCounts| {
        let told = |(title, pages): &(String, usize)| match run.urls.len() {
            1 => title.clone(),
            _ => format!("{title} ({})", counted(*pages, "page")),
        };
        let titles: Vec<String> = tally.iter().map(told).collect();
        (!titles.is_empty()).then(|| notice(tone, html! { <><strong>{ label }</strong>{ titles.join("; ") }</> }))
    };
    html! { <>{ line("good", "Fixed: ", fixed) }{ line("poor", "New: ", new) }</> }
}

pub(super) fn badges(changes: Option<&ResultChanges>) -> Html {
    let badge = |tone: &'static str, word: &str, titles: &[String]| {
        (!titles.is_empty()).then(|| super::badge::badge(tone, format!("{} {word}", titles.len())))
    };
    let both = changes.map(|changes| [badge("good", "fixed", &changes.fixed), badge("poor", "new", &changes.new)]);
    both.into_iter().flatten().flatten().collect()
}

fn count(tally: &mut TitleCounts, titles: &[String]) {
    for title in titles {
        match tally.iter_mut().find(|(known, _)| known == title) {
            Some((_, pages)) => *pages += 1,
            None => tally.push((title.clone(), 1)),
        }
    }
}

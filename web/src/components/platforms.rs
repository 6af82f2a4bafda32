//! What every platform would show: at a glance, and as cards with their findings.

use std::rc::Rc;

use urlmeta_model::{Details, Finding, Grade, Level, Probe, UrlResult, Verdict, Verdicts};
use urlmeta_rules::platforms::edit::Edits;
use urlmeta_rules::platforms::{self, Platform};
use yew::prelude::*;

use super::editor::Editor;
use super::fold::Fold;
use super::icon::Icon;
use super::preview::preview;
use crate::hooks::sends;
use crate::present;
use crate::state::Action;
use crate::store::Store;

pub(super) fn section(index: usize, store: &Store, starts_open: bool) -> Html {
    html! { <Platforms result={store.results[index].clone()} check={crawler_button(index, store)} {starts_open} /> }
}

pub(super) fn crawler_button(index: usize, store: &Store) -> Html {
    html! {
        <button class="button" aria-disabled={(!store.can_send()).to_string()} onclick={sends(store, move || Action::CheckAsCrawlers(index))}>
            { Icon::Search.view() }{ if store.is_fetching(index, true) { "Checking…" } else { "Check as crawlers" } }
        </button>
    }
}

/// For a tile, which has no room for names.
pub(super) fn tally(verdicts: &Verdicts) -> Html {
    let count = |worst: Option<Level>, words: &str| {
        let number = verdicts.values().filter(|verdict| verdict.worst() == worst).count();
        (number > 0).then(|| html! { <span class={classes!("badge", present::standing(worst).0)}>{ format!("{number} {words}") }</span> })
    };
    html! { <span class="glance">{ count(None, "fine") }{ count(Some(Level::Warning), "flawed") }{ count(Some(Level::Error), "broken") }</span> }
}

#[derive(Properties, PartialEq)]
struct Props {
    result: Rc<UrlResult>,
    check: Html,
    starts_open: bool,
}

#[function_component]
fn Platforms(props: &Props) -> Html {
    let (edits, measured) = (use_state(Edits::default), use_state(|| None::<Probe>));
    // The edits were to the page as it was before.
    let reset = edits.setter();
    use_effect_with(props.result.clone(), move |_| reset.set(Edits::default()));

    let page = match &*props.result {
        UrlResult::Page(page) => Some(page),
        UrlResult::Failure(_) => None,
    };
    let mut details = page.and_then(|page| page.details.as_ref());
    let edited = details.filter(|_| !edits.is_empty()).map(|details| {
        let mut known = details.clone();
        known.probes.extend((*measured).clone());
        (edits.apply(&known), edits.snippet(&known))
    });
    let verdicts = match &edited {
        Some((edited, _)) => platforms::judge_all(details.insert(edited)),
        None => props.result.platforms().cloned().unwrap_or_default(),
    };
    let shown = || platforms::ALL.iter().filter_map(|&platform| Some((platform, verdicts.get(platform.id)?)));
    let glance =
        html! { <span class="glance">{ for shown().map(|(platform, verdict)| chip(platform, verdict)) }</span> };
    let url = page.map_or(props.result.url(), |page| &page.final_url);
    let content = html! {
        <div class="platforms">
            <div class="platforms-bar">
                <p role="status">
                    if edited.is_some() {
                        { "These cards show your edits." }
                    } else if verdicts.values().any(|verdict| verdict.crawl.is_some()) {
                        { "Each card comes from asking for the page, its image and robots.txt as that platform's crawler." }
                    } else {
                        { "A site can answer crawlers differently, or turn them away." }
                    }
                </p>
                { props.check.clone() }
            </div>
            if let Some(page) = page.filter(|page| page.details.is_some()) {
                <Editor
                    original={[&page.metadata.title, &page.metadata.description, &page.metadata.image].map(String::clone)}
                    edits={edits.clone()}
                    measured={measured.setter()}
                    snippet={edited.as_ref().map(|(_, snippet)| snippet.clone())}
                />
            }
            <ul class="verdicts">{ for shown().map(|(platform, verdict)| card(platform, verdict, details, url)) }</ul>
        </div>
    };
    html! { <Fold label="Platforms" {glance} starts_open={props.starts_open} content={move |()| content.clone()} /> }
}

fn chip(platform: &Platform, verdict: &Verdict) -> Html {
    let (tone, word) = present::standing(verdict.worst());
    let icon = match verdict.worst() {
        None => Icon::Check,
        Some(Level::Warning) => Icon::Alert,
        Some(Level::Error) => Icon::Close,
    };
    html! { <span class={classes!("badge", tone)}>{ icon.view() }{ platform.name }<span class="unseen">{ format!(": {word}") }</span></span> }
}

fn card(platform: &Platform, verdict: &Verdict, details: Option<&Details>, url: &str) -> Html {
    let (tone, word) = present::standing(verdict.worst());
    html! {
        <li class="verdict" aria-label={platform.name}>
            <h4>{ platform.name }<span class={classes!("badge", tone)}>{ word }</span></h4>
            { preview(platform, verdict, present::card_image(verdict, details), url) }
            { for verdict.findings.iter().map(finding) }
            <details class="about">
                <summary>{ "Tags used, and how to refresh" }</summary>
                <div>
                    { for verdict.tags.iter().rev().map(|(part, tag)| html! { <p>{ format!("The {part} is from ") }<code>{ tag }</code></p> }) }
                    if let Some(crawl) = &verdict.crawl {
                        <p>
                            { crawl.status.map_or("No answer for ".into(), |status| format!("Status {status} for ")) }
                            <code>{ &crawl.user_agent }</code>
                        </p>
                    }
                    <p><strong>{ "To refresh: " }</strong>{ &verdict.refresh }</p>
                    { for verdict.notes.iter().map(|note| html! { <p>{ note }</p> }) }
                </div>
            </details>
        </li>
    }
}

fn finding(finding: &Finding) -> Html {
    let (tone, level) = present::standing(Some(finding.level));
    let grade = match finding.source.grade {
        Grade::Vendor => "Vendor's docs",
        Grade::Source => "Source code",
        Grade::Reported => "Third-party report",
    };
    html! {
        <div class={classes!("finding", tone)}>
            <p><strong>{ level }{ ": " }</strong>{ &finding.message }</p>
            <p class="remedy">
                { &finding.fix }{ " " }
                if let Some(url) = present::web_url(&finding.source.url) {
                    <a href={String::from(url)} target="_blank" rel="noopener noreferrer">{ grade }</a>
                }
            </p>
        </div>
    }
}
